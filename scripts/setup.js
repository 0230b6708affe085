// Makes a fresh clone ready to run. It imports nothing from node_modules, which may not exist yet.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OLDEST_NODE = '20.20';

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}

/** @returns {boolean} whether every direct dependency is there, in the version that the shrinkwrap names */
function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  const { packages } = readJson('npm-shrinkwrap.json');
  // npm writes this file last, so an interrupted install lacks it.
  if (!existsSync(join(ROOT, 'node_modules/.package-lock.json'))) return false;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(ROOT, manifest)) && readJson(manifest).version === packages[`node_modules/${name}`]?.version;
  });
}

/**
 * Runs a step of the set-up, which reports on stderr. A failed one ends this process.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const shell = program === 'npm' && process.platform === 'win32';
  try {
    execFileSync(program, args, { cwd: ROOT, stdio: ['inherit', 2, 2], shell });
  } catch {
    console.error(`Set-up failed at \`${program} ${args.join(' ')}\`. Mend what it reports, and run this again.`);
    process.exit(2);
  }
}

export function setUp() {
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
    console.error(`source-study needs Node ${OLDEST_NODE} or later. This is ${process.versions.node}.`);
    process.exit(2);
  }
  if (!isInstalled()) {
    console.error('Installing dependencies…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
  }
  run(process.execPath, ['scripts/compile.js']);
}
