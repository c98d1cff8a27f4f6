// Serves the files that www/page/offline.js has kept, and adds the headers that allow shared memory.
// It knows no release: a file's name holds a hash of its content, and the page comes from the network while there is one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
/** How long a bad network may hold up a page of which there is a copy. */
const PATIENCE_MS = 5000;
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'cross-origin',
};

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(SITE)) return;
  // Other pages may share the lab's folder, and are left alone.
  const path = request.url.slice(SITE.length).split(/[?#]/)[0];
  if (request.mode === 'navigate' && ['', 'index.html'].includes(path)) event.respondWith(page(request).then(isolated));
  else if (/^[^/]*-[0-9a-f]{8,16}(?!\.bin$)[._/]/.test(path)) event.respondWith(file(request).then(isolated));
});

/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request.url, { cache: 'no-cache', redirect: 'manual' });
  const copy = await kept(`${SITE}index.html`);
  if (!copy) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? copy : response), () => copy), late]);
}

/** @param {Request} request */
async function file(request) {
  if (request.cache !== 'reload') return (await kept(request.url)) ?? fetch(request);
  // The page could not use the file, so a copy of it may be damaged.
  const fresh = await fetch(request);
  for (const name of fresh.ok ? await caches.keys() : []) {
    const cache = await caches.open(name);
    if (await cache.delete(request.url, { ignoreVary: true })) await cache.put(request.url, fresh.clone());
  }
  return fresh;
}

/** @param {string} address */
const kept = (address) => caches.match(address, { ignoreVary: true }).catch(() => undefined);

/** @param {Response} response */
function isolated(response) {
  if (response.status !== 200) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  return new Response(response.body, { headers });
}
