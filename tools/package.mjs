// `./x package`: zips dist/ with the licences of all that it bundles.
import { zipSync } from 'fflate';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from './build/cache.mjs';
import { licences } from './licences.mjs';

const PACKAGE = process.argv[2] ?? 'target/package/mpilab-site.zip';

const files = Object.fromEntries(filesIn('dist').map((file) => [path.relative('dist', file), fs.readFileSync(file)]));
files['LICENSES.txt'] = Buffer.from(licences());
fs.mkdirSync(path.dirname(PACKAGE), { recursive: true });
// The pieces of bundles are compressed already.
const entries = Object.entries(files).map(([name, content]) => [name, [content, { level: name.endsWith('.bin') ? 0 : 6 }]]);
fs.writeFileSync(PACKAGE, zipSync(Object.fromEntries(entries)));
console.log(`${PACKAGE}: ${Object.keys(files).length} files, ${Math.round(fs.statSync(PACKAGE).size / 1e6)} MB`);
