// Says so if the page's own module cannot be loaded or has crashed, when nothing in Rust can.

addEventListener('error', (event) => notice(event.error), true);
addEventListener('unhandledrejection', (event) => notice(event.reason));

/** @param {unknown} error */
function notice(error) {
  const isFatal = error instanceof WebAssembly.RuntimeError || !document.querySelector('.lab');
  if (!isFatal || document.querySelector('.failure')) return;
  const message = /** @type {HTMLTemplateElement} */ (document.getElementById('failure')).content.cloneNode(true);
  // The failure may have been another's, such as an extension's. The lab then starts, and clears the body.
  document.body.prepend(message);
  document.querySelector('.failure button')?.addEventListener('click', reloadAfresh);
}

/** A plain reload would use a damaged copy again. */
async function reloadAfresh() {
  const used = performance.getEntriesByType('resource').filter(({ name }) => /\.(js|wasm)$/.test(name));
  await Promise.allSettled(used.map(async ({ name }) => (await fetch(name, { cache: 'reload' })).blob()));
  location.reload();
}
