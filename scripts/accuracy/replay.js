// Replays `repin` over a repository's real history, and scores it against git's own diff.
// Usage: node scripts/accuracy/replay.js CLONE [--pairs 12] [--spans 100] [--seed 1] [--rev HEAD]
// The oracle shares no code with the product, which is run through its CLI.

import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/** @typedef {{ path: string, from: number, to: number }} Span */
/** @typedef {{ old: string, now: string, renames: Map<string, string>, gone: string[], arrived: string[] }} Pair */

const BIN = fileURLToPath(new URL('../../bin/source-study.js', import.meta.url));
const CODE = /^[\w./-]+\.(tsx?|[mc]?jsx?|py|go|rs|java|c|h|cpp|rb|sh|css)$/;
const DISTANCES = [5, 20, 80, 300];
const LONGEST_SPAN = 30;

const text = /** @type {const} */ ('string');
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    pairs: { type: text, default: '12' },
    spans: { type: text, default: '100' },
    seed: { type: text, default: '1' },
    rev: { type: text, default: 'HEAD' },
  },
});
if (!positionals[0]) throw new Error('Name a clone with full history.');
const clone = resolve(positionals[0]);

let draws = 0;
/** @param {number} bound */
const random = (bound) => createHash('sha256').update(`${values.seed} ${draws++}`).digest().readUInt32BE() % bound;
/** @param {string[]} args */
const git = (...args) => execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });

/** @type {Map<string, string[]>} */
const files = new Map();
/** @param {string} commit @param {string} path */
function linesOf(commit, path) {
  const key = `${commit}:${path}`;
  if (!files.has(key))
    files.set(
      key,
      git('cat-file', 'blob', key)
        .replace(/\r?\n$/, '')
        .split(/\r?\n/),
    );
  return files.get(key) ?? [];
}
/** @param {string} commit @param {Span} span */
const textOf = (commit, { path, from, to }) =>
  linesOf(commit, path)
    .slice(from - 1, to)
    .join('\n');

/** @param {string} old @param {string} now @returns {Pair} */
function compare(old, now) {
  const rows = git('diff', '--name-status', '-M', '-l0', old, now)
    .split('\n')
    .map((row) => row.split('\t'));
  /** @type {Pair} */
  const pair = { old, now, renames: new Map(), gone: [], arrived: [] };
  for (const [status = '', before = '', after = before] of rows) {
    if (!CODE.test(before) || !CODE.test(after)) continue;
    if (/^[MR]/.test(status)) pair.renames.set(before, after);
    if (/^[MRD]/.test(status)) pair.gone.push(before);
    if (/^[MRA]/.test(status)) pair.arrived.push(after);
  }
  return pair;
}

/** Where git's diff carries a span with every line intact, or null. @param {Pair} pair @param {Span} span */
function carried({ old, now, renames }, span) {
  const path = renames.get(span.path);
  if (!path) return null;
  const diff = git('diff', '-U0', '--histogram', '--ignore-cr-at-eol', `${old}:${span.path}`, `${now}:${path}`);
  let shift = 0;
  for (const [, start, removed = '1', added = '1'] of diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/gm)) {
    const first = Number(start) + (removed === '0' ? 1 : 0);
    if (first + Number(removed) <= span.from) shift += Number(added) - Number(removed);
    else if (first <= span.to) return null;
  }
  return { path, from: span.from + shift, to: span.to + shift };
}

/** @param {string} commit @param {string[]} paths @param {string} wanted @returns {Span[]} */
function copies(commit, paths, wanted) {
  const span = wanted.split('\n');
  return paths.flatMap((path) =>
    linesOf(commit, path).flatMap((_, at, lines) =>
      span.every((line, offset) => lines[at + offset] === line) ? { path, from: at + 1, to: at + span.length } : [],
    ),
  );
}

/** Where a span's text survives: where git carries it, or else at its one copy, if it had only one before too. */
function truthOf(/** @type {Pair} */ pair, /** @type {Span} */ span) {
  const kept = carried(pair, span);
  if (kept) return kept;
  const wanted = textOf(pair.old, span);
  const [only, ...others] = copies(pair.now, pair.arrived, wanted);
  return only && others.length === 0 && copies(pair.old, pair.gone, wanted).length === 1 ? only : null;
}

/** Spans of 1 to 30 lines, not all blank, from files that the history touches. @param {Pair} pair */
function drawSpans(pair) {
  /** @type {Span[]} */
  const spans = [];
  while (spans.length < Number(values.spans)) {
    const path = pair.gone[random(pair.gone.length)] ?? '';
    const { length } = linesOf(pair.old, path);
    const from = random(length) + 1;
    const span = { path, from, to: Math.min(length, from + random(LONGEST_SPAN)) };
    if (textOf(pair.old, span).trim() !== '') spans.push(span);
  }
  return spans;
}

/** Each span's anchor after a re-pin, or null where `verify` then calls its claim stale. */
function replay(/** @type {Pair} */ { old, now }, /** @type {Span[]} */ spans) {
  const study = mkdtempSync(join(tmpdir(), 'replay-'));
  /** @param {string[]} args */
  const run = (...args) =>
    JSON.parse(
      spawnSync(process.execPath, [BIN, ...args, '--json', '--study', study], { encoding: 'utf8', maxBuffer: 2 ** 30 })
        .stdout,
    );
  try {
    mkdirSync(join(study, 'lessons'));
    const lesson = join(study, 'lessons/spans.md');
    writeFileSync(join(study, 'study.yaml'), `upstream: ${JSON.stringify(clone)}\ncommit: "${old}"\n`);
    writeFileSync(
      lesson,
      spans.map(({ path, from, to }, at) => `- [fact s${at}] [x](source:${path}#L${from}-L${to})\n`).join(''),
    );
    if (!run('verify').ok) throw new Error(`Not every span resolves at ${old}.`);
    run('repin', now);
    const { claims } = run('verify', '--frozen');
    return [...readFileSync(lesson, 'utf8').matchAll(/source:(.*)#L(\d+)(?:-L(\d+))?/g)].map(
      ([, path = '', from, to = from], at) =>
        claims[at].state === 'anchored' ? { path, from: Number(from), to: Number(to) } : null,
    );
  } finally {
    rmSync(study, { recursive: true });
  }
}

/** @param {Span | null | undefined} span */
const named = (span) => (span ? `${span.path}#L${span.from}-L${span.to}` : 'stale');

/** @param {Pair} pair @param {Span} span @param {Span | null} result */
function verdict(pair, span, result) {
  const truth = truthOf(pair, span);
  if (!result) return truth ? 'survived, reported stale' : 'changed, reported stale';
  const wanted = textOf(pair.old, span);
  if (textOf(pair.now, result) !== wanted) return 'changed, reported fresh';
  if (truth) return named(truth) === named(result) ? 'survived, followed' : 'survived, followed to another copy';
  // Equal text is not enough: it must not be a copy that was there all along.
  const isOldCopy =
    !pair.arrived.includes(result.path) ||
    copies(pair.old, pair.gone, wanted).some((copy) => named(carried(pair, copy)) === named(result));
  return isOldCopy ? 'changed, reported fresh' : 'undecided by the oracle, followed to equal new text';
}

const history = git('rev-list', '--first-parent', values.rev).trim().split('\n');
/** @type {Record<string, number>} */
const tally = { 'changed, reported fresh': 0 };
for (let done = 0, tries = 0; done < Number(values.pairs); tries++) {
  if (tries > Number(values.pairs) * 50) throw new Error('The history has too few changes to code.');
  const distance = Math.min(history.length - 1, DISTANCES[done % DISTANCES.length] ?? 1);
  const at = random(history.length - distance);
  const pair = compare(history[at + distance] ?? '', history[at] ?? '');
  if (pair.gone.length < 3) continue;
  const spans = drawSpans(pair);
  const results = replay(pair, spans);
  for (const [index, span] of spans.entries()) {
    const outcome = verdict(pair, span, results[index] ?? null);
    tally[outcome] = (tally[outcome] ?? 0) + 1;
    if (!/^(survived, followed|changed, reported stale)$/.test(outcome))
      console.error(
        `${outcome}: ${pair.old.slice(0, 10)} ${named(span)} -> ${pair.now.slice(0, 10)} ${named(results[index])}; oracle ${named(truthOf(pair, span))}`,
      );
  }
  files.clear();
  done++;
}
const survivors = Object.entries(tally).reduce(
  (sum, [outcome, amount]) => sum + (outcome.startsWith('survived') ? amount : 0),
  0,
);
const followed = (tally['survived, followed'] ?? 0) / survivors;
console.log(
  JSON.stringify({ spans: Number(values.pairs) * Number(values.spans), survivors, followed, ...tally }, null, 2),
);
process.exitCode = tally['changed, reported fresh'] === 0 && followed >= 0.99 ? 0 : 1;
