import { resolve } from 'node:path';
import { SNAPSHOT } from '../core/config.js';
import { UserError } from '../core/errors.js';
import { isRemote } from '../core/forge.js';
import { type Progress, silent } from '../core/progress.js';
import { localPath, openRepository } from '../git/open.js';
import type { Repository } from '../git/repository.js';
import { Snapshots } from '../git/snapshot.js';
import type { Tree } from '../git/tree.js';
import { type ConfigFile, readConfig } from '../study/config-file.js';

export interface StudyOptions {
  /** The study's folder. Default: the working folder. */
  study?: string;
  /** A clone or URL to read the same commit from. Default: the study's `upstream`. */
  upstream?: string;
  /** Default: silent. */
  progress?: Progress;
}

/** A study with its pinned tree at hand. */
export interface Study extends ConfigFile {
  /** Absolute. */
  dir: string;
  repository: Repository;
  /** `tree.commit` is always a full id, also for a snapshot. */
  tree: Tree;
  isSnapshot: boolean;
  progress: Progress;
}

export async function openStudy({ study = '.', upstream, progress = silent }: StudyOptions = {}): Promise<Study> {
  const dir = resolve(study);
  const file = await readConfig(dir);
  const [source, relativeTo] = upstream === undefined ? [file.config.upstream, dir] : [upstream, '.'];
  const isSnapshot = file.config.commit === SNAPSHOT;
  if (isSnapshot && isRemote(source)) {
    throw new UserError(
      '`commit: snapshot` needs a folder as its upstream, not a URL.',
      'Pin a commit, or pass the folder with --upstream.',
    );
  }
  const repository = isSnapshot
    ? new Snapshots(localPath(source, relativeTo), dir)
    : await openRepository(source, relativeTo, progress);
  return { ...file, dir, repository, tree: await repository.tree(file.config.commit), isSnapshot, progress };
}
