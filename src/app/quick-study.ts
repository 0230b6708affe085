import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from '../core/config.js';
import { isRemote, withoutCredentials } from '../core/forge.js';
import { cacheKey } from '../disk/hash.js';
import { cachePath } from '../disk/places.js';
import { localPath } from '../git/open.js';
import { type InitOptions, init, pin } from './init.js';

/**
 * The study to serve for `source-study REPO`: REPO itself when it is one, else a study of its current commit
 * in `options.dir` or the cache. One that is there already is kept, with whatever was saved to it.
 */
export async function quickStudy(options: Omit<InitOptions, 'dir'> & { dir?: string }): Promise<string> {
  const { repository, include, exclude, progress } = options;
  const source = isRemote(repository) ? withoutCredentials(repository) : localPath(repository, '.');
  if (!isRemote(repository) && existsSync(join(source, CONFIG_FILE))) return source;
  if (options.dir !== undefined && existsSync(join(options.dir, CONFIG_FILE))) return options.dir;
  const pinned = await pin(options);
  const dir =
    options.dir ?? cachePath('studies', cacheKey(`${JSON.stringify([pinned.commit, include, exclude])}/${source}`));
  if (!existsSync(join(dir, CONFIG_FILE))) await init({ ...options, dir }, pinned);
  if (options.dir === undefined)
    progress?.note(`The study is in the cache, at ${dir}. To keep one of your own, pass --study DIR.`);
  return dir;
}
