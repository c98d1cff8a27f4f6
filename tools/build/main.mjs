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
  const profile = dev ? [] : ['--release'];
  try {
    // One Cargo run links the modules side by side. A release's page has a profile of its own, which Trunk builds.
    await run('cargo', 'build', ...profile, '--target=wasm32-unknown-unknown', ...(dev ? ['--bin=app'] : []), '--bin=runner', '--bin=compiler');
    await run('trunk', '--log=warn', 'build', ...profile);
  } catch (error) {
    console.error(`x: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
  fs.writeFileSync(STAMP, wanted);
}
