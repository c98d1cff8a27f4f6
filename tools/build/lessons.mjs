// Compiles the lessons with the site's own compiler module, and runs them on its runner,
// so that their first picture needs neither clang nor a worker.
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { loadLlvm } from '../../www/compiler/llvm.js';
import { serve } from '../server.mjs';
import { writePieces } from './bundle.mjs';
import { cached, filesIn, hash, hashFiles } from './cache.mjs';
import { course } from './course.mjs';
import { WebWorker } from './web_worker.mjs';

/** A quick build compiles only these. */
const FIRST_LESSONS = ['reduce', 'scatter', 'maxloc'];
/** A lesson is also recorded on the rank count that its text names. */
const RECORDED_RANKS = [3, 4];

/**
 * Each C or C++ file of a lesson is one program, with the headers beside it.
 * @param {import('./assets.mjs').Assets} assets @param {boolean} release
 */
export async function addCompiledLessons(assets, release) {
  const lessons = course().filter(({ id, runsAtOnce }) => (release ? runsAtOnce : FIRST_LESSONS.includes(id)));
  const toolchain = hash(assets.names['compiler.wasm'], JSON.stringify(assets.bundles));
  /** @type {Awaited<ReturnType<typeof startCompiler>> | undefined} */
  let compiler;
  try {
    for (const source of lessons.flatMap(({ folder }) => filesIn(folder)).filter((file) => /\.(c|cpp)$/.test(file))) {
      const files = [source, ...filesIn(path.dirname(source)).filter((file) => /\.(h|hpp)$/.test(file))];
      const folder = await cached(source, hash(toolchain, hashFiles(...files)), async (out) => {
        compiler ??= await startCompiler(assets);
        const [name, content] = await compiler.compile(files);
        fs.mkdirSync(path.join(out, name));
        await writePieces(path.join(out, name), content);
      });
      const [name] = fs.readdirSync(folder);
      assets.addBundle(name, path.join(folder, name));
      const counts = rankCounts(path.dirname(source));
      const runs = await cached(`${source}-runs`, hash(assets.names['runner.wasm'], folder, String(counts)), async (out) => {
        compiler ??= await startCompiler(assets);
        const prebuilt = Buffer.concat(filesIn(folder).map((piece) => zlib.gunzipSync(fs.readFileSync(piece))));
        await writePieces(out, await compiler.record(prebuilt, counts));
      });
      assets.addBundle(`${name}-runs`, runs);
    }
  } finally {
    compiler?.close();
  }
}

/** @param {string} lesson */
function rankCounts(lesson) {
  const named = /^ranks = (\d+)$/m.exec(fs.readFileSync(path.join(lesson, 'lesson.md'), 'utf8'))?.[1];
  return [...new Set([...(named ? [Number(named)] : []), ...RECORDED_RANKS])];
}

/** @param {import('./assets.mjs').Assets} assets */
async function startCompiler(assets) {
  const rust = new Function('compiler_glue', `${assets.read('compiler.bindgen.js')}; return wasm_bindgen`)({ loadLlvm });
  rust.initSync({ module: assets.read('compiler.wasm') });
  const runner = new WebAssembly.Module(assets.read('runner.wasm'));
  const script = `${assets.read('runner.bindgen.js')};${assets.read('worker.js')};worker_glue.start(wasm_bindgen)`;
  /** The job worker first. @type {WebWorker[]} */
  const workers = [];
  /** @param {import('node:worker_threads').MessagePort} [port] Only for a rank. */
  const startWorker = (port) => {
    const worker = new WebWorker(script, port ? 'rank' : 'job');
    worker.postMessage([runner, null], port ? [port] : []);
    workers.push(worker);
    return worker;
  };
  const server = await serve({ root: assets.site });
  const bundles = JSON.parse(JSON.stringify(assets.bundles), (key, value) => (key === 'url' ? server.url + value : value));
  return {
    /** @param {string[]} files @returns {Promise<[string, Uint8Array]>} */
    compile: (files) => rust.compileAhead(Object.fromEntries(files.map((file) => [path.basename(file), fs.readFileSync(file)])), bundles),
    /** @param {Uint8Array} prebuilt @param {number[]} counts @returns {Promise<Uint8Array>} */
    record: (prebuilt, counts) => rust.recordAhead(workers[0] ?? startWorker(), startWorker, prebuilt, counts),
    close() {
      server.close();
      for (const { thread } of workers) void thread.terminate();
    },
  };
}
