// Commits made from the one under test, in a scratch clone.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @param {string} cwd
 * @param {string[]} args
 */
export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** @param {string} checkout */
function commitAll(checkout) {
  git(checkout, 'add', '--all', '--force');
  git(checkout, 'commit', '--quiet', '--no-verify', '--no-gpg-sign', '-m', 'bench');
  return git(checkout, 'rev-parse', 'HEAD');
}

/**
 * Changes every hundredth of `paths`, and returns the commit.
 * @param {string} checkout
 * @param {string[]} paths
 */
export function touchOnePercent(checkout, paths) {
  for (const path of paths.filter((_, at) => at % 100 === 0)) appendFileSync(join(checkout, path), '\n\n');
  return commitAll(checkout);
}

/**
 * Makes `target` a repository of ten copies of the checkout. Each of `paths` ends in its own white space, or a
 * cache by blob id would read it once.
 * @param {string} checkout
 * @param {string[]} paths
 * @param {string} target
 */
export function tenCopies(checkout, paths, target) {
  mkdirSync(target);
  git(target, 'init', '--quiet');
  for (let copy = 0; copy < 10; copy++) {
    const folder = join(target, `copy-${copy}`);
    for (const name of readdirSync(checkout).filter((each) => each !== '.git'))
      cpSync(join(checkout, name), join(folder, name), { recursive: true, verbatimSymlinks: true });
    for (const path of paths) appendFileSync(join(folder, path), `${' '.repeat(copy)}\n`);
  }
  commitAll(target);
  git(target, 'repack', '-a', '-d', '--quiet', '--window=0');
}
