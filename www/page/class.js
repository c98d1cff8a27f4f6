// Browser calls for src/ui/components/class/intake.rs.

/** @typedef {[path: string, file: File]} Pair */

// While the dialog is open, whatever is dropped on the page is a class, and must not land among the teacher's own files.
window.addEventListener('drop', (event) => {
  if (!document.querySelector('dialog .class')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // The browser empties the list once the event is over.
  const items = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  if (items.length) document.querySelector('.intake')?.dispatchEvent(new CustomEvent('change', { bubbles: true, detail: items }));
}, true);

/** @param {string} id */
export const clickOn = (id) => document.getElementById(id)?.click();

/** @param {Event} event @returns {Promise<Pair[]>} */
export async function filesIn(event) {
  if (event instanceof CustomEvent) return (await Promise.all(event.detail.map(below))).flat();
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  // Otherwise choosing the same files again would do nothing.
  input.value = '';
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/** @param {FileSystemEntry | File} item @returns {Promise<Pair[]>} */
async function below(item) {
  if (item instanceof File) return [[item.name, item]];
  const path = item.fullPath.slice(1);
  if (item.isFile) return [[path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (item).file(resolve, reject))]];
  const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
  /** @type {Pair[]} */
  const pairs = [[`${path}/`, new File([], '')]];
  // Chromium gives a hundred entries at a time.
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const entry of some) pairs.push(...(await below(entry)));
  }
  return pairs;
}
