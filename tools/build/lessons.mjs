// Compiles the lessons with the site's own compiler module, so that their first picture needs no clang.
import fs from 'node:fs';
import path from 'node:path';
import { loadLlvm } from '../../www/compiler/llvm.js';
import { serve } from '../server.mjs';
import { writePieces } from './bundle.mjs';
import { cached, filesIn, hash, hashFiles } from './cache.mjs';

const LESSONS = 'assets/lessons';

/** Each C or C++ file of a lesson is one program, with the headers beside it. @param {import('./assets.mjs').Assets} assets */
export async function addCompiledLessons(assets) {
  const toolchain = hash(assets.names['compiler.wasm'], JSON.stringify(assets.bundles));
  /** @type {Awaited<ReturnType<typeof startCompiler>> | undefined} */
  let compiler;
  try {
    for (const source of filesIn(LESSONS).filter((file) => /\.(c|cpp)$/.test(file))) {
      const files = [source, ...filesIn(path.dirname(source)).filter((file) => /\.(h|hpp)$/.test(file))];
      const folder = await cached(source, hash(toolchain, hashFiles(...files)), async (out) => {
        compiler ??= await startCompiler(assets);
        const [name, content] = await compiler.compile(files);
        fs.mkdirSync(path.join(out, name));
        await writePieces(path.join(out, name), content);
      });
      for (const name of fs.readdirSync(folder)) assets.addBundle(name, path.join(folder, name));
    }
  } finally {
    compiler?.close();
  }
}

/** @param {import('./assets.mjs').Assets} assets */
async function startCompiler(assets) {
  const read = (/** @type {string} */ name) => fs.readFileSync(path.join(assets.site, assets.names[name]));
  const rust = new Function('compiler_glue', `${read('compiler.bindgen.js')}; return wasm_bindgen`)({ loadLlvm });
  rust.initSync({ module: read('compiler.wasm') });
  const server = await serve({ root: assets.site });
  const bundles = JSON.parse(JSON.stringify(assets.bundles), (key, value) => (key === 'url' ? server.url + value : value));
  return {
    /** @param {string[]} files @returns {Promise<[string, Uint8Array]>} */
    compile: (files) => rust.compileAhead(Object.fromEntries(files.map((file) => [path.basename(file), fs.readFileSync(file)])), bundles),
    close: server.close,
  };
}
