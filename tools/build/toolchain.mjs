// Adds clang and the sysroots to the site.
import fs from 'node:fs';
import path from 'node:path';
import { archive, writePieces } from './bundle.mjs';
import { cached, cachedForAll, hash, hashFiles } from './cache.mjs';
import { makeReusable } from './reusable.mjs';
import { CLANG_PACKAGE, cSysroot, cppSysroot, generatedSources, labSysroot } from './sysroot.mjs';

const PACKER = hashFiles('tools/build/bundle.mjs');

/** @param {import('./assets.mjs').Assets} assets */
export async function addToolchain(assets) {
  const clang = await cachedForAll('clang', hash(PACKER, hashFiles(`${CLANG_PACKAGE}/package.json`, 'tools/build/reusable.mjs')), (out) =>
    writePieces(out, makeReusable(fs.readFileSync(`${CLANG_PACKAGE}/gen/llvm.core.wasm`))),
  );
  assets.addBundle('clang', clang);

  /** @param {string} name @param {string} folder Its name holds its key. @param {typeof cached} cache */
  const addSysroot = async (name, folder, cache) => {
    const key = hash(PACKER, path.basename(folder));
    assets.addBundle(name, await cache(`${name}-pieces`, key, (out) => writePieces(out, archive(folder))));
  };
  await addSysroot('sysroot-c', await cSysroot(), cachedForAll);
  await addSysroot('sysroot-cpp', await cppSysroot(), cachedForAll);
  await addSysroot('sysroot-lab', await labSysroot(await generatedSources()), cached);
}
