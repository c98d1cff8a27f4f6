// Reads the programs under tests/programs, whose header comments say what must happen. See docs/testing.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../../tools/build/cache.mjs';

const ROOT = 'tests/programs';

/** Each source with a `ranks:` header is a program. PROGRAMS=pattern picks some by their path. */
export function programs() {
  const chosen = new RegExp(process.env.PROGRAMS ?? '');
  const sources = filesIn(ROOT).filter((file) => /\.(c|cpp|py)$/.test(file) && chosen.test(file));
  return sources.map(readProgram).filter((program) => program.request.ranks);
}

function readProgram(file) {
  const source = fs.readFileSync(file, 'utf8');
  const headers = {};
  for (const [, key, value] of source.matchAll(/^(?:\/\/|#) ([a-z-]+): (.*)$/gm)) (headers[key] ??= []).push(value);
  const all = (key) => headers[key] ?? [];
  const words = (key) => all(key).flatMap((value) => value.split(' '));
  const beside = words('with').map((name) => [name, fs.readFileSync(path.join(path.dirname(file), name))]);
  return {
    name: path.relative(ROOT, file),
    outputFile: file.replace(/\.\w+$/, '.out'),
    markedLines: source.split('\n').flatMap((text, index) => (/<- here( \*\/)?$/.test(text) ? [index + 1] : [])),
    all,
    request: {
      files: { [path.basename(file)]: source, ...Object.fromEntries(beside) },
      ...(file.endsWith('.py') && { main: path.basename(file) }),
      ranks: Number(all('ranks')[0]),
      flags: words('flags'),
      args: words('args'),
      stdin: all('stdin').map((line) => `${line}\n`).join(''),
      mode: all('mode')[0] ?? 'check',
      timeLimitMs: Number(all('time-limit')[0] ?? 60_000),
    },
  };
}

/** The format of the .out files: every line of output, rank by rank. */
export function outputByRank(ranks) {
  const lines = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return ranks.flatMap(({ stdout }, rank) => lines(stdout).map((line) => `[${rank}] ${line.replace('\n', '')}\n`)).join('');
}

export function assertReport(program, report) {
  const isAlarm = (finding) => finding.severity !== 'note';
  const notes = report.findings.filter((finding) => !isAlarm(finding));
  for (const kinds of program.all('finding')) assertFinding(program, kinds, report.findings.filter(isAlarm));
  for (const kinds of program.all('note')) assertFinding(program, kinds, notes);
  if (!program.all('finding').length) assertCorrect(program, report);
  const printed = report.ranks.map((rank) => rank.stdout + rank.stderr).join('');
  for (const text of program.all('prints')) assert.ok(printed.includes(text), `"${text}" is not in:\n${printed.slice(0, 2000)}`);
  if (program.request.mode === 'check') for (const json of program.all('buffer')) assertBuffer(JSON.parse(json), report);
}

function assertFinding({ markedLines, all }, kinds, findings) {
  const isPlaced = ({ places }) => !markedLines.length || places.some(({ line }) => markedLines.includes(line));
  const matches = findings.filter((finding) => kinds.split('|').includes(finding.kind) && isPlaced(finding));
  assert.ok(matches.length, `no ${kinds} on lines [${markedLines}] among ${JSON.stringify(findings, null, 1)}`);
  const said = matches.map(({ message, help }) => `${message} ${help ?? ''}`).join('\n');
  for (const word of all('says')) assert.match(said, new RegExp(`\\b${word}\\b`));
}

function assertCorrect({ all, outputFile }, report) {
  assert.deepEqual(report.findings.filter(({ severity, kind }) => severity !== 'note' && kind !== 'compile-warning'), []);
  assert.equal(report.status, 'finished');
  assert.deepEqual(report.ranks.map((rank) => rank.exitCode), report.ranks.map(() => 0));
  if (!all('prints').length) assert.equal(outputByRank(report.ranks), fs.readFileSync(outputFile, 'utf8'));
}

function assertBuffer({ call, rank, role, ...fields }, report) {
  const buffers = report.calls.find((made) => made.rank === rank && made.name === call)?.buffers;
  const buffer = buffers?.find((candidate) => candidate.role === role);
  assert.ok(buffer, `${call} has no ${role} buffer on rank ${rank}`);
  for (const [field, value] of Object.entries(fields)) assert.deepEqual(buffer[field], value, `${call}, rank ${rank}, ${field}`);
}
