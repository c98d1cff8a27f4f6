// Browser calls for src/ui/services/storage.rs. A draft's large files lie in IndexedDB.

const STORE = 'large files';
/** Files whose write is under way or has failed. They last as long as the page. @type {Map<string, Uint8Array>} */
const unwritten = new Map();
let hasUnsavedDrafts = false;

export const storageKeys = () => Object.keys(localStorage);

/** @param {boolean} [hasUnsaved] */
export function warnBeforeLeaving(hasUnsaved = hasUnsavedDrafts) {
  hasUnsavedDrafts = hasUnsaved;
  window.onbeforeunload = hasUnsaved || unwritten.size ? (event) => event.preventDefault() : null;
}

/** @param {string} key @returns {Promise<Uint8Array | undefined>} */
export const getLarge = async (key) => unwritten.get(key) ?? inDatabase('readonly', (files) => files.get(key));

/** @param {string} key @param {Uint8Array | undefined} content */
export async function setLarge(key, content) {
  if (content) unwritten.set(key, content);
  else unwritten.delete(key);
  await inDatabase('readwrite', (files) => (content ? files.put(content, key) : files.delete(key)));
  if (unwritten.get(key) === content) unwritten.delete(key);
  warnBeforeLeaving();
}

/** @param {boolean} asksToPersist */
export async function keeping(asksToPersist) {
  // A frame's storage is its course page's to lose, whatever the answer.
  const isPersistent = await navigator.storage?.[asksToPersist ? 'persist' : 'persisted']?.().catch(() => false);
  if (top !== window) return 'doubtful';
  if (isPersistent) return 'persistent';
  return navigator.vendor.startsWith('Apple') ? 'doubtful' : 'likely';
}

/** Requests take effect in the order of these calls. @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => IDBRequest} ask */
async function inDatabase(mode, ask) {
  const opening = indexedDB.open('mpilab', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
  const transaction = opening.result.transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  opening.result.close();
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}
