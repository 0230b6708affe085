// Times `verify` on a study of 500 claims drawn from a repository's own symbols.
// Usage: node scripts/verify-speed.js CLONE [REV]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../bin/source-study.js', import.meta.url));
const [LESSONS, FACTS_EACH, RUNS] = [25, 16, 5];

const [clone, revision = 'HEAD'] = process.argv.slice(2);
if (!clone) throw new Error('Name a clone.');
const study = mkdtempSync(join(tmpdir(), 'verify-speed-'));

/** Throws unless the command succeeds. @param {string[]} args */
const run = (...args) => execFileSync(process.execPath, [BIN, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });

/** One symbol from each of many files, spread evenly over the tree. */
function drawSymbols() {
  /** @type {{ cards: { path: string, symbols: { name: string, lines: number[] }[] }[] }} */
  const { cards } = JSON.parse(run('index', '--json', '--study', study));
  const symbols = cards.flatMap(({ path, symbols }) => {
    const symbol = symbols.find(
      ({ name }) => /^\w+$/.test(name) && symbols.filter((other) => other.name === name).length === 1,
    );
    return symbol && /^[\w./-]+$/.test(path) ? { path, ...symbol } : [];
  });
  const wanted = LESSONS * FACTS_EACH;
  return Array.from({ length: wanted }, (_, at) => symbols[Math.floor((at * symbols.length) / wanted)] ?? []).flat();
}

function timeVerify() {
  const start = performance.now();
  const { claims } = JSON.parse(run('verify', '--json', '--study', study));
  return { claims: claims.length, seconds: Math.round(performance.now() - start) / 1000 };
}

try {
  run('init', clone, study, '--commit', revision);
  const symbols = drawSymbols();
  for (let lesson = 0; lesson < LESSONS; lesson++) {
    const facts = symbols.splice(0, FACTS_EACH).map(({ path, name, lines }, at) => {
      const part = at % 2 === 0 ? name : `L${lines[0]}-L${lines[1]}`;
      return `- [fact f${at}] The file declares \`${name}\`. [code](source:${path}#${part})`;
    });
    const others = [
      `- [fact] The commit has no [\`inventedName${lesson}\`](absent:).`,
      '- [inference first from f0, f1] Two facts lead to this.',
      '- [inference from first, f2] And that leads further.',
      '- [runtime] Only a run can show this.',
    ];
    writeFileSync(join(study, `lessons/many-${lesson}.md`), `${[...facts, ...others].join('\n')}\n`);
  }
  const { claims, seconds: first } = timeVerify();
  const warm = Array.from({ length: RUNS }, () => timeVerify().seconds).sort((a, b) => a - b);
  console.log(JSON.stringify({ claims, first, warm, median: warm[Math.floor(RUNS / 2)] }));
} finally {
  rmSync(study, { recursive: true });
}
