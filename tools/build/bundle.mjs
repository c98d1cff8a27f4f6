// Packs large assets as gzip pieces, which `src/assets/bundle.rs` downloads.
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { filesIn } from './cache.mjs';

/** Before packing. Some hosts refuse large files, so a packed piece must stay under 10 MB. */
const PIECE_SIZE = 9_900_000;

/** Fills a folder with the pieces of `content`, for `Assets.addBundle`. @param {string} folder @param {Uint8Array} content */
export async function writePieces(folder, content) {
  const starts = Array.from({ length: Math.ceil(content.length / PIECE_SIZE) }, (_, index) => index * PIECE_SIZE);
  const packed = await Promise.all(starts.map((start) => promisify(zlib.gzip)(content.subarray(start, start + PIECE_SIZE))));
  packed.forEach((piece, index) => fs.writeFileSync(path.join(folder, String(index).padStart(3, '0')), piece));
}

/** The files of a folder in the form that `assets::unpack` reads. @param {string} folder */
export function archive(folder) {
  const files = filesIn(folder).map((file) => ({ name: path.relative(folder, file), content: fs.readFileSync(file) }));
  const index = JSON.stringify(files.map(({ name, content }) => [name, content.length]));
  return Buffer.concat([Buffer.from(`${index}\n`), ...files.map(({ content }) => content)]);
}
