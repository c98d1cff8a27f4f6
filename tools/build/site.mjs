// Trunk's last step: adds the workers, the JavaScript glue, the toolchain and the data to the page that it built.
import esbuild from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { Assets } from './assets.mjs';
import { cached, hash, run, setting } from './cache.mjs';
import { addCourse, addFileList } from './course.mjs';
import { addCompiledLessons } from './lessons.mjs';
import { addPython } from './python/site.mjs';
import { addToolchain } from './toolchain.mjs';

const WASM_FEATURES = ['bulk-memory', 'multivalue', 'mutable-globals', 'nontrapping-float-to-int', 'reference-types', 'sign-ext', 'simd'];

const release = setting('TRUNK_PROFILE') === 'release';
const assets = new Assets(setting('TRUNK_STAGING_DIR'));

await Promise.all([addWorker('runner'), addWorker('compiler'), addFormats(), addGlue(), addToolchain(assets)]);
await addPython(assets);
await addCompiledLessons(assets, release);
await addCourse(assets);
fs.cpSync('www/fixed', assets.site, { recursive: true });

const page = path.join(assets.site, 'index.html');
const releaseTag = `<meta name="release" content="${addFileList(assets)}" />`;
fs.writeFileSync(page, assets.linkPage(fs.readFileSync(page, 'utf8')).replace('<title>', `${releaseTag}$&`));

/** A binary of `src/bin/` as NAME.wasm and the classic script NAME.bindgen.js. @param {string} name */
async function addWorker(name) {
  assets.add(`${name}.bindgen.js`, await addModule(name, 'release', '-O2'));
}

/** This one runs in the page, so its script has the form of glue. */
async function addFormats() {
  const start = 'start: (module_or_path) => wasm_bindgen({ module_or_path }).then(() => wasm_bindgen)';
  assets.add('formats.js', `var formats_glue = (() => { ${await addModule('formats', 'page', '-Oz')}; return { ${start} }; })();`);
}

/** Gives the module's script. @param {string} name @param {string} releaseProfile @param {string} level */
async function addModule(name, releaseProfile, level) {
  const profile = release ? releaseProfile : 'debug';
  const module = `target/wasm32-unknown-unknown/${profile}/${name}.wasm`;
  const folder = await cached(`${name}-${profile}`, hash(fs.readFileSync(module), fs.readFileSync(import.meta.filename)), async (out) => {
    await run('wasm-bindgen', '--target=no-modules', '--no-typescript', `--out-dir=${out}`, module);
    const wasm = path.join(out, `${name}_bg.wasm`);
    if (release) await run('wasm-opt', level, ...WASM_FEATURES.map((feature) => `--enable-${feature}`), wasm, '-o', wasm);
  });
  assets.add(`${name}.wasm`, fs.readFileSync(path.join(folder, `${name}_bg.wasm`)));
  return (await esbuild.transform(fs.readFileSync(path.join(folder, `${name}.js`)), { minify: release })).code;
}

/** Each www/NAME.js, with what it imports, as a classic script that puts its exports in the global NAME_glue. */
async function addGlue() {
  for (const file of fs.readdirSync('www').filter((name) => name.endsWith('.js'))) {
    const globalName = `${path.parse(file).name.replaceAll('-', '_')}_glue`;
    const options = { bundle: true, minify: release, target: 'es2022', globalName };
    const { outputFiles } = await esbuild.build({ ...options, entryPoints: [`www/${file}`], write: false });
    assets.add(file, outputFiles[0].contents);
  }
}
