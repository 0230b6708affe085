import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

/** Content by path. Null deletes the file. */
export type Files = Record<string, string | Buffer | null>;

/** A new folder that is removed after the run. */
export function tempDir() {
  return mkdtempSync(join(process.env.SOURCE_STUDY_TEST_SCRATCH as string, 't-'));
}

export function writeFiles(dir: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(dir, path);
    mkdirSync(dirname(target), { recursive: true });
    if (content === null) rmSync(target);
    else writeFileSync(target, content);
  }
  return dir;
}

/** Every file under `dir` by path, byte for byte. */
export function readFiles(dir: string) {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(dir, path)).isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(dir, path), 'latin1')]));
}

export function git(dir: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], {
    cwd: dir,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 1e9,
  }).trim();
}

/** A real git repository with one commit of `files`. */
export function makeRepo(files: Files) {
  const dir = tempDir();
  git(dir, 'init', '--quiet', '--initial-branch=main');
  const repo = {
    dir,
    head: '',
    /** Writes and commits changes, and returns the new commit. */
    commit(changes: Files = {}, message = 'Change files') {
      writeFiles(dir, changes);
      git(dir, 'add', '--all');
      git(dir, 'commit', '--quiet', '--allow-empty', '-m', message);
      repo.head = git(dir, 'rev-parse', 'HEAD');
      return repo.head;
    },
  };
  repo.commit(files, 'Add files');
  return repo;
}

/** A study pinned to the repository's head, with its own `files` and extra keys for study.yaml. Returns its folder. */
export function makeStudy(repo: { dir: string; head: string }, files: Files = {}, config: object = {}) {
  const yaml = stringify({ format: 1, title: 'Test study', upstream: repo.dir, commit: repo.head, ...config });
  return writeFiles(tempDir(), { 'study.yaml': yaml, ...files });
}
