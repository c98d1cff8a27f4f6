// Publishes files under names that hold a hash of their content, so that an update never mixes old and new.
import fs from 'node:fs';
import path from 'node:path';
import { hash, hashFiles } from './cache.mjs';

export class Assets {
  /** The published name of each asset. @type {Record<string, string>} */
  names = {};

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

  /** The files inside keep their names. @param {string} name @param {string} folder */
  addFolder(name, folder, key = hashFiles(folder)) {
    this.names[name] = `${name}-${key}`;
    fs.cpSync(folder, path.join(this.site, this.names[name]), { recursive: true });
    fs.chmodSync(path.join(this.site, this.names[name]), 0o755);
  }

  /** Resolves each `"asset:NAME"` in a page, and lists the names for `src/assets.rs`. @param {string} html */
  linkPage(html) {
    const linked = html.replace(/"asset:([^"/]+)/g, (_, name) => {
      if (!this.names[name]) throw new Error(`the page names the unknown asset ${name}`);
      return `"${this.names[name]}`;
    });
    return linked.replace('</title>', `$&\n<script type="application/json" id="assets">${JSON.stringify(this.names)}</script>`);
  }
}
