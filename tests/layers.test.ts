import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';

const STAGES = ['core', 'disk', 'git', 'cards', 'study', 'evidence', 'audit', 'app', 'site', 'cli'];

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.(ts|astro)$/.test(path) && path.includes(sep))
  .map((path) => {
    const text = readFileSync(join('src', path), 'utf8');
    const specifiers = [...text.matchAll(/(?:^import |\bfrom |\bimport\()'([^'\n]+)'/gm)].map((match) => match[1]);
    return { path, stage: path.split(sep)[0], text, specifiers };
  });
const offenders = (isWrong: (source: (typeof sources)[number]) => boolean) =>
  sources.filter(isWrong).map(({ path }) => path);

test('every source file belongs to a stage', () => {
  expect(sources.length).toBeGreaterThan(0);
  expect(offenders(({ stage }) => !STAGES.includes(stage))).toEqual([]);
});

test('a stage imports only itself and earlier stages', () => {
  const stageOf = (from: string, specifier: string) => relative('.', join(dirname(from), specifier)).split(sep)[0];
  expect(
    offenders(({ path, stage, specifiers }) =>
      specifiers.some((name) => name.startsWith('.') && STAGES.indexOf(stageOf(path, name)) > STAGES.indexOf(stage)),
    ),
  ).toEqual([]);
});

test('core and the site use no Node API, so the browser can share them', () => {
  expect(
    offenders(
      ({ stage, specifiers }) =>
        ['core', 'site'].includes(stage) && specifiers.some((name) => name.startsWith('node:')),
    ),
  ).toEqual([]);
});

test('only src/git runs git', () => {
  const runsGit = /from 'simple-git'|git\/run\.js'|\b(spawn|execFile|exec)(Sync)?\('git/;
  expect(offenders(({ stage, text }) => stage !== 'git' && runsGit.test(text))).toEqual([]);
});

test('only src/cli prints', () => {
  expect(offenders(({ stage, text }) => stage !== 'cli' && /process\.std(out|err)\.write\(/.test(text))).toEqual([]);
});
