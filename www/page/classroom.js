// Browser calls for src/ui/services/browser.rs.
export { isOutdated, keepAssets, keepFiles, startKeeping } from './offline.js';
export * from './storage.js';

/** @param {string} name */
export const parameter = (name) => new URLSearchParams(location.search).get(name) ?? undefined;
export const fragment = () => location.hash.slice(1);
export const bookmarkInHistory = () => JSON.stringify(history.state);
export const addToHistory = () => history.pushState(history.state, '', location.href);
export const languages = () => [...navigator.languages];
export const reload = () => location.reload();

/** @param {string} name @param {string | undefined} value */
export function setParameter(name, value) {
  history.replaceState(history.state, '', changed(location.href, { [name]: value }, fragment()));
}

/** @param {string} json @param {string} hash @param {string} bookmark */
export function replaceAddress(json, hash, bookmark) {
  const { lesson, ranks, ...others } = JSON.parse(json);
  try {
    history.replaceState(JSON.parse(bookmark), '', changed(location.href, { lesson, ranks, ...others }, hash));
  } catch {
    // Safari refuses many changes in a short time, as when a key is held down.
  }
}

/** @param {string} json @param {string} hash */
export function addressWith(json, hash) {
  const { lesson, ...others } = JSON.parse(json);
  return changed(location.href.split(/[?#]/)[0], { lesson, ...others }, hash);
}

/** @param {string} start @param {Record<string, unknown>} parameters @param {string} hash */
function changed(start, parameters, hash) {
  const address = Object.assign(new URL(start), { hash });
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined || value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, String(value));
  }
  return address.href;
}

/** @param {string} address @param {string} base */
export function resolve(address, base) {
  const from = new URL(base, location.href);
  return URL.canParse(address, from) ? new URL(address, from).href : address;
}

/** @param {string} address */
export const originOf = (address) => (/^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address).origin : undefined);

/** @param {string} language */
export const setLanguage = (language) => void (document.documentElement.lang = language);

/** @param {number} milliseconds */
export const formatTime = (milliseconds) =>
  new Date(milliseconds).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {string} address */
export function fileName(address) {
  try {
    return decodeURIComponent(new URL(address, location.href).pathname.replace(/.*\//, ''));
  } catch {
    return undefined;
  }
}

/** @param {string} address @param {string | undefined} beside @param {number} most */
export async function fetchFile(address, beside, most) {
  const url = new URL(beside?.split('/').map(encodeURIComponent).join('/') ?? '', new URL(address, location.href));
  // The lab's own files never change, but a teacher's do.
  const response = await fetch(url, { cache: /-[0-9a-f]{16}\b/.test(url.pathname) ? 'default' : 'no-cache' });
  if (!response.ok || !response.body) return response.status;
  const chunks = [];
  for (let reader = response.body.getReader(), size = 0, chunk; !(chunk = await reader.read()).done; ) {
    if ((size += chunk.value.length) > most) return reader.cancel().then(() => null);
    chunks.push(chunk.value);
  }
  return new Blob(chunks).arrayBuffer();
}

/** Only to the origin that the address names, so never to a page that merely framed the lab. @param {string} json */
export function tellParent(json) {
  const origin = parameter('origin') ?? '';
  if (parent !== window && /^https?:\/\//.test(origin) && URL.canParse(origin)) parent.postMessage(JSON.parse(json), origin);
}

/** @param {HTMLDialogElement} dialog */
export const showModal = (dialog) => dialog.showModal();

/** @param {() => void} then */
export function whenOutOfSight(then) {
  new IntersectionObserver((changes) => changes.at(-1)?.isIntersecting || then()).observe(document.documentElement);
}

/** @param {string} selector */
export const scrollTo = (selector) => requestAnimationFrame(() => document.querySelector(selector)?.scrollIntoView({ block: 'nearest' }));

/** @param {string} selector */
export function focusIfLost(selector) {
  const target = () => /** @type {HTMLElement | null} */ (document.querySelector(selector));
  requestAnimationFrame(() => document.activeElement === document.body && target()?.focus());
}

/** Unlike the Clipboard API, this works on plain http too, and leaves the text selected where it fails. @param {string} id */
export function copy(id) {
  /** @type {HTMLTextAreaElement} */ (document.getElementById(id)).select();
  return document.execCommand('copy');
}

/** @param {string} address */
export const openTab = (address) => void window.open(address, '_blank', 'noopener');
