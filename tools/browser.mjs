// Opens the built lab in a headless browser, for the tests, the benchmark and `./x run`.
import puppeteer from 'puppeteer-core';
import { serve } from './server.mjs';

/** @typedef {'chromium' | 'firefox'} BrowserName */
/** @typedef {{ files: Record<string, string | Uint8Array>, ranks: number } & Record<string, unknown>} Request */
/**
 * @typedef {object} PageOptions
 * @property {BrowserName} [browser]
 * @property {boolean} [serviceWorker] Whether the page may install it.
 * @property {boolean} [throttled] Whether Chromium slows a hidden tab down, as it does for people.
 * @property {boolean} [jspi] Whether Firefox has JavaScript Promise Integration.
 * @property {string} [query] Such as "?lesson=reduce".
 */
/** @typedef {Awaited<ReturnType<typeof openLab>>} Lab */

const PATIENCE_MS = 300_000;

/** Puppeteer's defaults, which treat a hidden tab like a visible one. */
const UNTHROTTLED = ['--disable-background-timer-throttling', '--disable-backgrounding-occluded-windows', '--disable-renderer-backgrounding'];

/** @param {BrowserName} name */
export function launch(name, throttled = false, jspi = true) {
  const common = { protocolTimeout: PATIENCE_MS, timeout: PATIENCE_MS, defaultViewport: { width: 1440, height: 860 } };
  const extraPrefsFirefox = jspi ? {} : { 'javascript.options.wasm_js_promise_integration': false };
  if (name === 'firefox') return puppeteer.launch({ ...common, extraPrefsFirefox, browser: 'firefox', executablePath: process.env.FIREFOX });
  // Chromium does not start as root with its sandbox.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const args = ['--disable-gpu', '--disable-quic', '--disable-component-update', ...sandbox];
  return puppeteer.launch({ ...common, args, ignoreDefaultArgs: throttled ? UNTHROTTLED : [], executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
}

/**
 * Without `isolated` and `serviceWorker` the page has no shared memory, so the lab falls back on postMessage.
 * @param {PageOptions & import('./server.mjs').ServerOptions} options
 */
export async function openLab({ browser: name = 'chromium', query = '', serviceWorker = false, throttled = false, jspi = true, ...serving } = {}) {
  const browser = await launch(name, throttled, jspi);
  const server = await serve(serving);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS / 5);
  if (!serviceWorker) {
    await page.evaluateOnNewDocument(() => Reflect.deleteProperty(Navigator.prototype, 'serviceWorker'));
  }
  const lab = {
    browser,
    page,
    server,
    /** The page's uncaught exceptions and console errors. @type {string[]} */
    errors: [],
    /** Loads the page afresh. */
    async load(address = query) {
      await page.goto(server.url + address);
      await page.waitForFunction('window.mpilab?.run !== undefined');
    },
    /** `mpilab.run`, or another function that takes a request. @param {Request} request @returns {Promise<any>} */
    run: async (request, method = 'run') => JSON.parse(await page.evaluate(runInPage, withBytesAsText(request), method)),
    async close() {
      await browser.close();
      server.close();
    },
  };
  page.on('pageerror', (error) => lab.errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && lab.errors.push(message.text()));
  await lab.load().catch(async (error) => {
    await lab.close();
    throw new Error(`the lab did not start: ${lab.errors.join('; ')}`, { cause: error });
  });
  return lab;
}

/** Only JSON crosses to the page. @param {Request} request */
function withBytesAsText(request) {
  const files = Object.entries(request.files).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : { base64: Buffer.from(content).toString('base64') },
  ]);
  return { ...request, files: Object.fromEntries(files) };
}

/** @param {{ files: Record<string, any> }} request @param {string} method */
async function runInPage(request, method) {
  for (const [name, { base64 }] of Object.entries(request.files)) {
    if (base64 !== undefined) request.files[name] = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  }
  return JSON.stringify(await Reflect.get(window, 'mpilab')[method](request));
}
