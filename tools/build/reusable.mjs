// Lets one instance of clang serve command after command. A new one costs page faults, and browsers ration memories.
//
// `www/compiler/llvm.js` restores the data between commands. That leaves two things out of its reach: the stack
// pointer, and the end of the heap, for which `sbrk` takes the size of the memory. Both become exported globals.

const hex = (/** @type {string[]} */ ...parts) => Buffer.from(parts.join('').replaceAll(' ', ''), 'hex');
const name = (/** @type {string} */ text) => Buffer.from([text.length, ...Buffer.from(text)]).toString('hex');
const [GLOBAL_SECTION, EXPORT_SECTION, CODE_SECTION] = [6, 7, 10];

/** How wasi-libc's `sbrk` starts: `if (!increment) return memory.size * 65536`. */
const OLD_SBRK = hex('01017f 0240 2000 0d00 3f00 4180808480 00 6c 0f 0b');
const NEW_SBRK = hex(
  '00', // no locals
  '2302 2302 2000 6a 2200', // old = heap_end; wanted = heap_end + increment
  '2302 49 0440 417f 0f 0b', // if (wanted < heap_end) return -1
  '2000 4110 76 3f00 4b 0440', // if (wanted >> 16 > memory.size)
  '2000 4110 76 3f00 6b 4000 417f 46 0440 417f 0f 0b 0b', // if (memory.grow(the difference) == -1) return -1
  '2000 2402', // heap_end = wanted; return old
);

/** @param {Buffer} module */
export function makeReusable(module) {
  const parts = [module.subarray(0, 8)];
  for (let at = 8; at < module.length; ) {
    let [size, start] = [0, at + 1];
    for (let shift = 0; shift === 0 || module[start - 1] & 0x80; shift += 7) size += (module[start++] & 0x7f) << shift;
    const [id, content] = [module[at], module.subarray(start, start + size)];
    if (id === GLOBAL_SECTION) parts.push(withEntries(id, content, ['7f01 4100 0b']));
    else if (id === EXPORT_SECTION) parts.push(withEntries(id, content, [`${name('stack_pointer')}0300`, `${name('heap_end')}0302`]));
    else parts.push(module.subarray(at, start + size));
    if (id === CODE_SECTION) replaceSbrk(content);
    at = start + size;
  }
  return Buffer.concat(parts);
}

/** A short section of two entries, with more. @param {number} id @param {Buffer} content @param {string[]} entries */
function withEntries(id, content, entries) {
  if (content[0] !== 2) throw new Error(`section ${id} of clang has changed`);
  const added = hex(...entries);
  return Buffer.from([id, content.length + added.length, content[0] + entries.length, ...content.subarray(1), ...added]);
}

/** @param {Buffer} code */
function replaceSbrk(code) {
  const start = code.indexOf(OLD_SBRK);
  if (start < 0 || start !== code.lastIndexOf(OLD_SBRK)) throw new Error("clang's sbrk has changed");
  const NOP = 1;
  // The byte before a body is its length, and its last byte is `end`.
  code.fill(NOP, start, start + code[start - 1] - 1).set(NEW_SBRK, start);
}
