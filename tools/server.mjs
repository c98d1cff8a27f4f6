// A static file server on loopback.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/**
 * @typedef {object} ServerOptions
 * @property {string} [root] The folder to serve.
 * @property {string} [base] The path that it appears below.
 * @property {number} [port] By default a free one.
 * @property {boolean} [isolated] Whether to send the headers that allow shared memory.
 * @property {(file: string, response: http.ServerResponse) => boolean} [intercept] Returns true if it answered.
 */

/** @param {ServerOptions} options */
export async function serve({ root = 'dist', base = '/course/lab/', port = 0, isolated = true, intercept } = {}) {
  /** The files asked for so far, relative to the root. @type {string[]} */
  const requested = [];
  const server = http.createServer((request, response) => {
    const name = fileName(request.url ?? '', base);
    requested.push(name);
    for (const [header, value] of Object.entries(isolated ? ISOLATION : {})) response.setHeader(header, value);
    if (intercept?.(name, response)) return;
    const file = path.join(root, name);
    fs.stat(file, (error, found) => {
      if (error || !found.isFile()) return void response.writeHead(404).end();
      const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Content-Length': found.size });
      fs.createReadStream(file).on('error', () => response.destroy()).pipe(response);
    });
  });
  // A client in this process may be busy for long, and must not find its connection closed.
  server.keepAliveTimeout = 0;
  await new Promise((resolve, reject) => server.on('error', reject).listen(port, '127.0.0.1', () => resolve(undefined)));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    requested,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The file that an address names, always inside the root; "" if there is none. @param {string} url @param {string} base */
function fileName(url, base) {
  try {
    const wanted = path.posix.normalize(decodeURIComponent(url.split('?')[0]));
    return wanted.startsWith(base) && !wanted.includes('\0') ? wanted.slice(base.length) || 'index.html' : '';
  } catch {
    return '';
  }
}
