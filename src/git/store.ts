import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ask, plumbing } from './run.js';

/**
 * Makes `gitDir` a usable bare repository of the cache. Call it while holding its mutex: a lock file of git's
 * is then the remains of a killed command.
 */
export async function prepareStore(gitDir: string): Promise<void> {
  await mkdir(gitDir, { recursive: true });
  if ((await ask(gitDir, ['--git-dir=.', 'rev-parse', '--git-dir'])) === null) {
    await resetStore(gitDir);
    return;
  }
  const refs = await readdir(join(gitDir, 'refs'), { recursive: true });
  const names = [...(await readdir(gitDir)), ...refs.map((name) => join('refs', name))];
  for (const name of names) if (name.endsWith('.lock')) await rm(join(gitDir, name), { force: true });
}

export async function resetStore(gitDir: string): Promise<void> {
  await rm(gitDir, { recursive: true, force: true });
  await mkdir(gitDir, { recursive: true });
  await plumbing(gitDir, ['init', '--bare', '--quiet', '--template=', '.']);
}
