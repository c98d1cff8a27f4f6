// Publishes files under names that hold a hash of their content, so that an update never mixes old and new.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, hash, hashFiles } from './cache.mjs';

export class Assets {
  /** The published name of each asset. @type {Record<string, string>} */
  names = {};

  /** @type {Record<string, { name: string, pieces: { url: string, packed: number, size: number }[] }>} */
  bundles = {};

  /** @param {string} site */
  constructor(site) {
    this.site = site;
  }

  /** @param {string} name @param {string | Uint8Array} content */
  add(name, content) {
    const { name: stem, ext } = path.parse(name);
    this.names[name] = `${stem}-${hash(content)}${ext}`;
    fs.writeFileSync(path.join(this.site, this.names[name]), content);
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(path.join(this.site, this.names[name]));
  }

  /** The files inside keep their names. @param {string} name @param {string} folder */
  addFolder(name, folder, key = hashFiles(folder)) {
    this.names[name] = `${name}-${key}`;
    fs.cpSync(folder, path.join(this.site, this.names[name]), { recursive: true });
    fs.chmodSync(path.join(this.site, this.names[name]), 0o755);
  }

  /** Publishes the pieces that `writePieces` made. @param {string} name @param {string} folder */
  addBundle(name, folder) {
    const pieces = filesIn(folder).map((file) => {
      const content = fs.readFileSync(file);
      // Not `.gz`, which some hosts inflate on the way.
      const url = `${name}-${hash(content)}.bin`;
      fs.writeFileSync(path.join(this.site, url), content);
      return { url, packed: content.length, size: content.readUInt32LE(content.length - 4) };
    });
    this.bundles[name] = { name, pieces };
  }

  /** Resolves each `"asset:NAME"` in a page, and lists the names for `src/assets/`. @param {string} html */
  linkPage(html) {
    const linked = html.replace(/"asset:([^"/]+)/g, (_, name) => {
      if (!this.names[name]) throw new Error(`the page names the unknown asset ${name}`);
      return `"${this.names[name]}`;
    });
    const lists = Object.entries({ assets: this.names, bundles: this.bundles });
    const scripts = lists.map(([id, list]) => `\n<script type="application/json" id="${id}">${JSON.stringify(list)}</script>`);
    return linked.replace('</title>', `$&${scripts.join('')}`);
  }
}
