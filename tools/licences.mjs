// Collects the licences of everything that the site bundles, from the packages themselves.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setting } from './build/cache.mjs';
import { pythonLicences } from './build/python/licences.mjs';

/** @typedef {{ name: string, licence: string, files: string[] }} Component */

export function licences() {
  const components = [{ name: 'MPI Lab', licence: 'MIT', files: ['LICENSE'] }, ...toolchain(), ...pythonLicences(), ...npmPackages(), ...crates()];
  /** Many share one text. @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, files } of components) {
    for (const text of files.map((file) => fs.readFileSync(file, 'utf8').trim())) users.set(text, [...(users.get(text) ?? []), name]);
  }
  const rule = '='.repeat(100);
  return [
    'This site holds the following works. Their licences follow.\n',
    ...components.map(({ name, licence }) => `${name}: ${licence}`),
    ...[...users].map(([text, names]) => `\n${rule}\n${[...new Set(names)].join(', ')}\n${rule}\n\n${text}`),
    '',
  ].join('\n');
}

/** @returns {Component[]} */
function toolchain() {
  const emscripten = setting('MPILAB_EMSCRIPTEN');
  const llvm = 'Apache-2.0 WITH LLVM-exception';
  const runtime = (/** @type {string} */ name) => ({ name, licence: llvm, files: licenceFiles(`${emscripten}/system/lib/${name}`) });
  return [
    { ...runtime('libcxx'), name: 'clang, lld and LLVM' },
    ...['compiler-rt', 'libcxx', 'libcxxabi', 'libunwind'].map(runtime),
    { name: 'Emscripten', licence: 'MIT OR NCSA', files: licenceFiles(emscripten) },
    { name: 'musl', licence: 'MIT', files: licenceFiles(`${emscripten}/system/lib/libc/musl`) },
    { name: 'wasi-libc, inside clang', licence: `${llvm} OR Apache-2.0 OR MIT`, files: [] },
    { name: 'dlmalloc', licence: 'CC0-1.0', files: [] },
    { name: 'The Rust standard library', licence: 'MIT OR Apache-2.0', files: [] },
  ];
}

/** @returns {Component[]} */
function npmPackages() {
  /** @type {Record<string, { dev?: boolean, version: string, license: string }>} */
  const packages = JSON.parse(fs.readFileSync('package-lock.json', 'utf8')).packages;
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { version, license }]) => ({
      name: `${folder.split('node_modules/').at(-1)} ${version}`,
      licence: license,
      files: licenceFiles(folder),
    }));
}

/** @returns {Component[]} */
function crates() {
  const cargo = (/** @type {string} */ line) => execFileSync('cargo', line.split(' '), { encoding: 'utf8', maxBuffer: 1 << 28 });
  const tree = cargo('tree --locked --target=wasm32-unknown-unknown --edges=normal,no-proc-macro --prefix=none');
  /** @type {{ name: string, version: string, license: string, source: string | null, manifest_path: string }[]} */
  const known = JSON.parse(cargo('metadata --locked --format-version=1 --filter-platform=wasm32-unknown-unknown')).packages;
  return known
    .filter(({ name, version, source }) => source && tree.includes(`\n${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      name: `${name} ${version}`,
      licence: license,
      files: licenceFiles(path.dirname(manifest_path)),
    }));
}

/** @param {string} folder */
function licenceFiles(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  const isLicence = (/** @type {fs.Dirent} */ entry) => entry.isFile() && /^((un)?licen[cs]e|copying|copyright|notice)/i.test(entry.name);
  return entries.filter(isLicence).map((entry) => path.join(folder, entry.name));
}
