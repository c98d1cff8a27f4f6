// `./x run`: runs programs through the lab in a headless browser.
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { openLab } from '../browser.mjs';
import { machineOf } from './machine.mjs';
import { gatherPrograms } from './programs.mjs';

const USAGE = `usage: ./x run [OPTIONS] FILES... [-- ARGS]

Each source with a main function, and each Python file that no other imports, is one program.
The other files, and those in a folder, go with it. Standard input goes to rank 0.

  -n, --ranks N        the number of ranks (default 4)
  --main FILE          start only this file, with all the others beside it
  --threads N          the threads of each rank, as OMP_NUM_THREADS (default 4)
  --cluster MACHINE    run on the simulated cluster: default, ethernet, supercomputer, classroom,
                       or figures such as '{"latencyUs": 50}'
  --mode MODE          check (default) or fast
  --transport NAME     auto (default), shared-memory or post-message
  --time-limit SECONDS
  --label              start each line of output with [rank]
  --json               print each report as one line of JSON
  -D…, -std=…, -O…     compiler flags, each as one word

Where those options are not given, a first comment such as "// threads: 2" or "# cluster: {}" gives them.
The exit code is 1 if a program has an error or does not end with 0, and 2 if it could not be run.`;

const COMPILER_FLAG = /^-([DUIOWflm].|std=|pedantic|ansi$|pthread$|[Ogw]\d?$)/;
/** How long the first run waits for standard input to end. */
const INPUT_PATIENCE_MS = 200;

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`x run: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}

/** @param {string[]} words */
async function main(words) {
  const { options, places, flags, args } = readCommandLine(words);
  if (options.help) return console.log(USAGE);
  if (options.main) places.push(options.main);
  if (!places.length) throw new Error(`name a program to run\n\n${USAGE}`);
  const caller = process.env.MPILAB_CALLER ?? '.';
  const input = process.stdin.isTTY ? '' : text(process.stdin).catch(() => '');
  const timeLimitMs = options['time-limit'] === undefined ? undefined : Number(options['time-limit']) * 1000 || -1;
  const { mode, transport } = options;

  const lab = await openLab();
  try {
    const survey = (/** @type {Record<string, Uint8Array>} */ files) => lab.run({ files, ranks: 1, flags }, 'survey');
    const programs = await gatherPrograms(places.map((place) => path.resolve(caller, place)), survey, options.main && path.resolve(caller, options.main));
    for (const { source, ...program } of programs) {
      const machine = machineOf(options, fs.readFileSync(source, 'utf8'));
      const run = (/** @type {string} */ stdin) => lab.run({ ...program, ...machine, ranks: Number(options.ranks), flags, args, stdin, mode, transport, timeLimitMs });
      // An input that nobody closes must not hold up a program that reads none. One that does read it runs again.
      const early = await Promise.race([input, setTimeout(INPUT_PATIENCE_MS)]);
      const first = await run(early ?? '');
      const report = early === undefined && first.inputEnded ? await run(await input) : first;
      const name = path.relative(caller, source);
      if (options.json) console.log(JSON.stringify({ program: name, ...report }));
      else print(report, programs.length > 1 ? `==> ${name} <==` : '', options.label);
      if (hasFailed(report)) process.exitCode = 1;
    }
  } finally {
    await lab.close();
    process.stdin.destroy();
  }
}

/** @param {string[]} words */
function readCommandLine(words) {
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const own = words.slice(0, end).map((word) => (word === '-np' ? '-n' : word));
  const { values: options, positionals: places } = parseArgs({
    args: own.filter((word) => !COMPILER_FLAG.test(word)),
    allowPositionals: true,
    options: {
      ranks: { type: 'string', short: 'n', default: '4' },
      threads: { type: 'string' },
      cluster: { type: 'string' },
      main: { type: 'string' },
      mode: { type: 'string' },
      transport: { type: 'string' },
      'time-limit': { type: 'string' },
      label: { type: 'boolean', default: false },
      json: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (!/^[1-9]\d*$/.test(options.ranks)) throw new Error(`-n needs a whole number from 1, not "${options.ranks}"`);
  return { options, places, flags: own.filter((word) => COMPILER_FLAG.test(word)), args: words.slice(end + 1) };
}

/**
 * @typedef {object} Report
 * @property {string} status
 * @property {{ stdout: string, stderr: string, exitCode: number | null }[]} ranks
 * @property {{ severity: string, text: string }[]} findings
 * @property {{ simulatedMs?: number | null }} timings
 */

/** @param {Report} report */
function hasFailed({ status, ranks, findings }) {
  return status !== 'finished' || ranks.some((rank) => rank.exitCode !== 0) || findings.some((found) => found.severity === 'error');
}

/** @param {Report} report @param {string} heading @param {boolean} label */
function print({ ranks, findings, timings }, heading, label) {
  if (heading) console.log(heading);
  ranks.forEach((output, rank) => {
    for (const stream of /** @type {const} */ (['stdout', 'stderr'])) {
      const lines = output[stream].match(/[^\n]*\n|[^\n]+/g) ?? [];
      process[stream].write(lines.map((line) => `${label ? `[${rank}] ` : ''}${line.replace(/\n?$/, '\n')}`).join(''));
    }
  });
  for (const finding of findings) console.error(finding.text);
  ranks.forEach(({ exitCode }, rank) => exitCode && console.error(`rank ${rank} exited with ${exitCode}`));
  if (typeof timings.simulatedMs === 'number') console.error(`simulated time: ${Number(timings.simulatedMs.toPrecision(6))} ms`);
}
