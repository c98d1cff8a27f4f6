// Reads the programs under tests/programs, whose header comments say what must happen. See docs/testing.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn } from '../../tools/build/cache.mjs';

const ROOT = 'tests/programs';

/** Multiplies the number of seeded cases. */
export const EFFORT = Number(process.env.EFFORT ?? 1);

/** Each source with a `ranks:` header is a program. PROGRAMS=pattern picks some by their path. */
export function programs() {
  const chosen = new RegExp(process.env.PROGRAMS ?? '');
  const sources = filesIn(ROOT).filter((file) => /\.(c|cpp|py)$/.test(file) && chosen.test(file));
  return sources.map((file) => readProgram(file)).filter((program) => program.request.ranks);
}

/** @param {string} file @param {string} source */
export function readProgram(file, source = fs.readFileSync(file, 'utf8')) {
  const headers = {};
  for (const [, key, value] of source.matchAll(/^(?:\/\/|#) ([a-z-]+): (.*)$/gm)) (headers[key] ??= []).push(value);
  const all = (key) => headers[key] ?? [];
  const words = (key) => all(key).flatMap((value) => value.split(' '));
  const beside = words('with').map((name) => [name, fs.readFileSync(path.join(path.dirname(file), name))]);
  const findingModes = all('mode').length ? words('mode') : ['check'];
  return {
    name: path.relative(ROOT, file),
    outputFile: file.replace(/\.\w+$/, '.out'),
    markedLines: source.split('\n').flatMap((text, index) => (/<- here( \*\/)?$/.test(text) ? [index + 1] : [])),
    all,
    /** Whether its right output is a `.out` file. */
    hasOutputFile: ['finding', 'prints', 'between'].every((key) => !all(key).length),
    /** The modes in which its findings and notes must appear. */
    findingModes,
    modes: all('finding').length ? findingModes : ['check', 'fast'],
    request: {
      files: { [path.basename(file)]: source, ...Object.fromEntries(beside) },
      ...(file.endsWith('.py') && { main: path.basename(file) }),
      ranks: Number(all('ranks')[0]),
      flags: words('flags'),
      args: words('args'),
      stdin: all('stdin').map((line) => `${line}\n`).join(''),
      mode: findingModes[0],
      breakpoints: [...new Set(all('stop').map((json) => JSON.parse(json).line))].map((line) => ({ file: path.basename(file), line })),
      timeLimitMs: Number(all('time-limit')[0] ?? 60_000),
      ...(all('threads').length && { threads: Number(all('threads')[0]) }),
      ...(all('cluster').length && { cluster: JSON.parse(all('cluster')[0]) }),
    },
  };
}

/** The format of the .out files: every line of output, rank by rank. */
export function outputByRank(ranks) {
  const lines = (text) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return ranks.flatMap(({ stdout }, rank) => lines(stdout).map((line) => `[${rank}] ${line.replace('\n', '')}\n`)).join('');
}

export function assertReport(program, report, mode = program.request.mode) {
  if (program.findingModes.includes(mode)) {
    const notes = report.findings.filter((finding) => !isAlarm(finding));
    for (const kinds of program.all('finding')) assertFinding(program, kinds, report.findings.filter(isAlarm));
    for (const kinds of program.all('note')) assertFinding(program, kinds, notes);
    for (const kinds of program.all('on-each-line')) {
      const isSilent = (line) => !report.findings.some((finding) => isExpected({ markedLines: [line] }, kinds, finding));
      assert.deepEqual(program.markedLines.filter(isSilent), [], `lines without ${kinds}`);
    }
  }
  assert.deepEqual(report.findings.filter(({ kind }) => program.all('no-note').includes(kind)).map(({ text }) => text), []);
  assertNoOtherAlarm(program, report);
  if (!program.all('finding').length) assertCorrect(program, report);
  const printed = report.ranks.map((rank) => rank.stdout + rank.stderr).join('');
  for (const text of program.all('prints')) assert.ok(printed.includes(text), `"${text}" is not in:\n${printed.slice(0, 2000)}`);
  for (const range of program.all('between')) assertBetween(range, printed);
  if (mode === 'check') for (const json of program.all('buffer')) assertBuffer(JSON.parse(json), report);
  if (mode === 'check') for (const json of program.all('stop')) assertStop(JSON.parse(json), report.stops, report.breakpoints);
  if (mode === 'check') for (const json of program.all('end')) assertStop(JSON.parse(json), report.ends, []);
}

const isAlarm = (finding) => finding.severity !== 'note';

/** Whether a finding is of one of the `kinds`, as in "a|b", and on a marked line. */
export const isExpected = ({ markedLines }, kinds, { kind, places }) =>
  kinds.split('|').includes(kind) && (!markedLines.length || places.some(({ line }) => markedLines.includes(line)));

/** Each error or warning is the compiler's warning, or one that a `finding:` header names. */
export function assertNoOtherAlarm(program, { findings }, expected = program.all('finding')) {
  const isNamed = (finding) => finding.kind === 'compile-warning' || expected.some((kinds) => isExpected(program, kinds, finding));
  assert.deepEqual(findings.filter((finding) => isAlarm(finding) && !isNamed(finding)).map(({ kind, text }) => `${kind}: ${text}`), []);
}

function assertFinding(program, kinds, findings) {
  const { markedLines, all } = program;
  const matches = findings.filter((finding) => isExpected(program, kinds, finding));
  assert.ok(matches.length, `no ${kinds} on lines [${markedLines}] among ${JSON.stringify(findings, null, 1)}`);
  const said = matches.map(({ message, help }) => `${message} ${help ?? ''}`).join('\n');
  for (const word of all('says')) assert.match(said, new RegExp(`\\b${word}\\b`));
}

function assertCorrect({ hasOutputFile, outputFile }, report) {
  assert.equal(report.status, 'finished');
  assert.deepEqual(report.ranks.map((rank) => rank.exitCode), report.ranks.map(() => 0));
  if (hasOutputFile) assert.equal(outputByRank(report.ranks), fs.readFileSync(outputFile, 'utf8'));
}

function assertBetween(range, printed) {
  const [word, least, most] = range.split(' ');
  const value = Number(printed.match(new RegExp(`\\b${word} (\\S+)`))?.[1]);
  assert.ok(value >= Number(least) && value <= Number(most), `${word} is ${value}, not from ${least} to ${most}, in:\n${printed.slice(0, 2000)}`);
}

/** The reports are those of several runs of one program. */
export function assertRepeats({ all }, reports) {
  const [first, ...others] = reports.map(({ ranks }) => ranks.map(({ stdout, stderr }) => stdout + stderr));
  if (all('repeatable').length) for (const printed of others) assert.deepEqual(printed, first, 'another run printed something else');
}

function assertBuffer({ call, rank, role, ...fields }, report) {
  const buffers = report.calls.find((made) => made.rank === rank && made.name === call)?.buffers;
  const buffer = buffers?.find((candidate) => candidate.role === role);
  assert.ok(buffer, `${call} has no ${role} buffer on rank ${rank}`);
  for (const [field, value] of Object.entries(fields)) assert.deepEqual(buffer[field], value, `${call}, rank ${rank}, ${field}`);
}

function assertStop({ line, rank, at = line, visit = 0, visits, frame = 0, variables = {}, types = {}, hidden = [], ...fields }, stops, breakpoints) {
  const where = `line ${line}, rank ${rank}`;
  for (const placed of breakpoints.filter((breakpoint) => breakpoint.line === line)) assert.equal(placed.stopsAt, at, where);
  const made = stops.filter((stop) => stop.line === at && stop.rank === rank);
  if (visits !== undefined) assert.equal(made.length, visits, `visits to ${where}`);
  if (visits === 0) return;
  const found = made[visit]?.frames[frame];
  assert.ok(found, `${where} has no such visit or frame among the lines ${stops.map((stop) => stop.line)}`);
  const named = (name) => found.variables.find((variable) => variable.name === name);
  const pick = (wanted, field) => Object.fromEntries(Object.keys(wanted).map((name) => [name, named(name)?.[field]]));
  assert.deepEqual([where, pick(variables, 'value'), pick(types, 'type'), hidden.filter(named)], [where, variables, types, []]);
  for (const [field, value] of Object.entries(fields)) assert.deepEqual(found[field], value, `${where}, ${field}`);
}
