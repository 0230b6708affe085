import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../../disk/mutex.js';
import { cachePath } from '../../disk/places.js';
import { removeExport } from '../../git/export.js';

/** Runs `work` in a new private folder in the cache, then deletes it, and any that a killed command left behind. */
export async function withWorkspace<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const root = cachePath('probes');
  mkdirSync(root, { recursive: true });
  for (const name of readdirSync(root)) {
    const owner = /^(\d+)-\w{6}$/.exec(name)?.[1];
    if (owner !== undefined && !isRunning(Number(owner))) removeExport(join(root, name));
  }
  const folder = realpathSync(mkdtempSync(join(root, `${process.pid}-`)));
  try {
    return await work(folder);
  } finally {
    removeExport(folder);
  }
}
