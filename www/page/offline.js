// Keeps this release's files for the service worker. Each release has its own cache, and that cache gets its copy
// of the page last, so the page that opens without a network always finds the files that belong to it.

const SITE = new URL('.', location.href).href;
const PREFIX = `mpilab-release ${SITE} `;
const [PAGE, WHOLE] = [`${SITE}index.html`, `${SITE}wholly-kept`];
const RELEASE = document.querySelector('meta[name=release]')?.getAttribute('content') ?? '';
const RETRY_MS = 10_000;
/** Bundles are kept by src/assets/bundle.rs. */
const OWN_FILE = /^[^/]*-[0-9a-f]{8,16}(?!\.bin$)[._/]/;

/** @type {(cache: Cache) => void} */
let beginKeeping;
/** This release's cache, once the service worker is there to serve it. @type {Promise<Cache>} */
const kept = new Promise((resolve) => (beginKeeping = resolve));

const firstAddress = location.href;
let isTouched = false;
for (const name of ['keydown', 'pointerdown', 'input', 'drop']) addEventListener(name, () => (isTouched = true), true);

export async function startKeeping() {
  try {
    navigator.serviceWorker.addEventListener('controllerchange', reloadForIsolation);
    await navigator.serviceWorker.register('service-worker.js');
    // A network that fails now only leaves the earlier copy in place.
    const cache = await caches.open(PREFIX + RELEASE);
    beginKeeping(cache);
    return await keepWhatIsUsed(cache).catch(() => 'partly');
  } catch {
    return 'impossible';
  }
}

/** @param {Cache} cache */
async function keepWhatIsUsed(cache) {
  /** Keeping a file is a download too, so one that fails would be tried without end. @type {Map<string, number>} */
  const triedAt = new Map();
  /** @param {string} address */
  const isDue = (address) => Date.now() - (triedAt.get(address) ?? 0) > RETRY_MS && triedAt.set(address, Date.now());
  /** @type {Set<string>} */
  const untranslated = new Set();
  let hasEditor = false;
  /** The other languages wait for the editor, which follows the first picture. @param {PerformanceEntry[]} entries */
  const keepUsed = (entries) => {
    const used = entries.map(({ name }) => name).filter(isOwnFile);
    for (const address of used) untranslated.add(address);
    hasEditor ||= used.includes(SITE + listed('assets')['editor.js']);
    const translations = hasEditor ? [...untranslated].flatMap(inEveryLanguage) : [];
    if (hasEditor) untranslated.clear();
    return keep(cache, [...used, ...translations].filter(isDue));
  };
  new PerformanceObserver((list) => keepUsed(list.getEntries()).catch(() => {})).observe({ type: 'resource' });
  if (await cache.match(WHOLE)) return (await hasBundles()) ? 'wholly' : 'partly';
  if (await caches.match(WHOLE)) return 'earlier';
  await keepUsed(performance.getEntriesByType('resource'));
  await keepPage(cache);
  return 'partly';
}

/** For what a worker has used, which the page does not see. @param {string[]} addresses */
export function keepAssets(addresses) {
  kept.then((cache) => keep(cache, addresses)).catch(() => {});
}

export async function keepFiles() {
  try {
    const cache = await caches.open(PREFIX + RELEASE);
    const list = SITE + listed('assets')['files.json'];
    await keep(cache, [list]);
    /** @type {string[]} */
    const files = await (await cache.match(list))?.json();
    await keep(cache, files.map((file) => SITE + file));
    if (!(await hasBundles())) return false;
    await keepPage(cache);
    await cache.put(WHOLE, new Response(''));
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === 'QuotaExceededError') return false;
    throw error;
  }
}

export async function isOutdated() {
  const page = await fetch(SITE, { cache: 'no-store' }).then((response) => response.text(), () => '');
  return page.includes('name="release"') && !page.includes(RELEASE);
}

/** A page with JSPI runs as it is, and is isolated from its next load on. */
function reloadForIsolation() {
  if (!crossOriginIsolated && !('Suspending' in WebAssembly) && top === window && !isTouched) location.reload();
}

/** @param {string} address */
const isOwnFile = (address) => address.startsWith(SITE) && OWN_FILE.test(address.slice(SITE.length));

/** A catalogue or a lesson with its translations, as tools/build/course.mjs names them. An embed has no language menu. @param {string} address */
function inEveryLanguage(address) {
  /** @type {Record<string, string>} */
  const assets = listed('assets');
  const catalogues = Object.keys(assets).filter((name) => name.startsWith('catalogue-') && top === window);
  if (catalogues.some((name) => address === SITE + assets[name])) return catalogues.map((name) => SITE + assets[name]);
  if (!catalogues.length || !address.startsWith(`${SITE}${assets.lessons}/`)) return [address];
  return catalogues.map((name) => address.replace(/[^.]*$/, name.slice('catalogue-'.length, -'.json'.length)));
}

/** @param {string} id */
const listed = (id) => JSON.parse(document.getElementById(id)?.textContent ?? '{}');

/** A file that the server lacks is left out. @param {Cache} cache @param {string[]} addresses */
function keep(cache, addresses) {
  const keepOne = async (/** @type {string} */ address) => {
    if (await cache.match(address)) return;
    const response = await fetch(address, { cache: 'force-cache' });
    if (response.ok) await cache.put(address, response);
    else if (response.status !== 404) throw new Error(`${address}: ${response.status}`);
  };
  return Promise.all(addresses.map(keepOne));
}

/** @param {Cache} cache */
async function keepPage(cache) {
  if (await cache.match(PAGE)) return;
  const page = await (await fetch(firstAddress, { cache: 'force-cache' })).text();
  if (!page.includes(RELEASE)) throw new Error('the site has a new release');
  await cache.put(PAGE, new Response(page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }));
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + RELEASE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function hasBundles() {
  /** @type {{ url: string }[]} */
  const pieces = Object.values(listed('bundles')).flatMap((bundle) => bundle.pieces);
  return (await Promise.all(pieces.map(({ url }) => caches.match(SITE + url)))).every(Boolean);
}
