// `./x build`: brings dist/ up to date.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { hashFiles, run } from './cache.mjs';

const STAMP = 'target/site.stamp';
const INPUTS = ['Cargo.lock', 'Cargo.toml', 'Trunk.toml', 'assets', 'build.rs', 'package.json', 'src', 'tools/build', 'tools/setup.sh', 'www'];

// `--any` keeps to the profile of the last build.
const { values: options } = parseArgs({ options: { dev: { type: 'boolean' }, any: { type: 'boolean' } } });
const built = fs.existsSync(STAMP) && fs.existsSync('dist/index.html') ? fs.readFileSync(STAMP, 'utf8') : '';
const dev = options.dev || (options.any && built.startsWith('dev'));
const wanted = `${dev ? 'dev' : 'release'} ${hashFiles(...INPUTS)}`;

if (built !== wanted) {
  try {
    // Linking takes one core for each module, so they go side by side. Trunk then finds the page's already built.
    if (dev) await cargo('dev', 'app', 'formats', 'runner', 'compiler');
    else await Promise.all([cargo('release', 'runner', 'compiler'), cargo('page', 'app', 'formats')]);
    await run('trunk', '--log=warn', 'build', ...(dev ? [] : ['--release']));
  } catch (error) {
    console.error(`x: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
  fs.writeFileSync(STAMP, wanted);
}

/** @param {string} profile @param {string[]} binaries */
function cargo(profile, ...binaries) {
  return run('cargo', 'build', '--target=wasm32-unknown-unknown', `--profile=${profile}`, ...binaries.map((name) => `--bin=${name}`));
}
