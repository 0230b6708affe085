import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Agent } from '../../audit/agents/agent.js';
import { Workspace } from '../../audit/agents/workspace.js';
import { RunFolder, timeStamp } from '../../audit/loop/run-folder.js';
import { refuseSymlink } from '../../audit/stored-json.js';
import { UserError } from '../../core/errors.js';
import { withMutex } from '../../disk/mutex.js';
import { writeNew } from '../../disk/write.js';
import { readConfig } from '../../study/config-file.js';
import { openStudy, type Study } from '../open-study.js';
import type { AuditOptions, AuditSettings } from './options.js';
import { isStudy, resolveTarget, studyOfSource } from './target.js';

export function newRunId(): string {
  return `${timeStamp()}-${randomBytes(2).toString('hex')}`;
}

async function latestRun(audits: string, prefix: string): Promise<string> {
  const entries = existsSync(audits) ? await readdir(audits, { withFileTypes: true }) : [];
  const runs = entries.filter((entry) => entry.isDirectory() && entry.name.startsWith(prefix));
  const [latest] = runs.map(({ name }) => join(audits, name)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (latest === undefined)
    throw new UserError(`There is no run to resume in ${audits}.`, 'Name its folder with --output-dir.');
  return latest;
}

async function chooseFolder({ outputDir, resume }: AuditOptions, home: string, label: string): Promise<string> {
  if (outputDir !== undefined) {
    if (!resume || existsSync(outputDir)) return resolve(outputDir);
    throw new UserError(
      `There is no run to resume: ${outputDir} does not exist.`,
      'Check the path, or leave out --resume.',
    );
  }
  const audits = resolve(home, 'audits');
  await refuseSymlink(audits);
  const prefix = `${label.replace(/[^\p{L}\p{N}-]+/gu, '-').slice(0, 60)}_`;
  if (resume) return latestRun(audits, prefix);
  // Logs quote the source. Ignored, they stay out of commits, and out of the next snapshot of this folder.
  await writeNew(join(audits, '.gitignore'), '*\n');
  return join(audits, prefix + newRunId());
}

/** Opens the target as a study, and holds the output folder while `work` runs. `label` starts a new folder's name. */
export async function inOutputFolder<Result>(
  options: AuditOptions,
  label: string,
  work: (study: Study, folder: RunFolder) => Promise<Result>,
): Promise<Result> {
  const target = options.target === undefined ? null : await resolveTarget(options.target);
  const source = target && 'repository' in target ? target : null;
  const ownStudy =
    options.resume && options.outputDir !== undefined && isStudy(options.outputDir) ? options.outputDir : null;
  const home = target && 'study' in target ? target.study : (ownStudy ?? options.study ?? '.');
  if (source === null) await readConfig(home);

  const chosen = await chooseFolder(options, home, source?.name ?? label);
  const isNew = (await mkdir(chosen, { recursive: true })) !== undefined;
  const folder = new RunFolder(await realpath(chosen));
  const exclusively = async (): Promise<Result> => {
    if (!options.resume && folder.holdsRun()) {
      throw new UserError(
        `${chosen} already holds a run.`,
        'Go on with it with --resume, or choose another --output-dir.',
      );
    }
    try {
      const study = source
        ? await studyOfSource(source, folder.dir, options)
        : await openStudy({ ...options, study: home });
      return await work(study, folder);
    } catch (error) {
      // A run that could not begin leaves nothing behind. Ctrl-C may have made git fail, and that run is to be resumed.
      const hasBegun = options.signal?.aborted || folder.holdsRun() || existsSync(folder.draftsDir);
      if (isNew && error instanceof UserError && !hasBegun) await rm(folder.dir, { recursive: true, force: true });
      throw error;
    }
  };
  // Not the folder itself, which may be a study too, with a mutex of its own.
  return withMutex(folder.path('rounds'), exclusively, 0);
}

/** Exports the study's commit, checks the agent's program and login, and clears up after `work`. */
export async function withAgent<Result>(
  study: Study,
  folder: RunFolder,
  options: AuditOptions & AuditSettings,
  work: (agent: Agent) => Promise<Result>,
): Promise<Result> {
  if ((options.agent === 'command') !== Boolean(options.agentCommand?.trim())) {
    throw new UserError(
      '`--agent command` and `--agent-command CMD` go together.',
      options.resume && options.agent === 'command'
        ? 'A run does not store its command. Give --agent-command again.'
        : 'Give both, or neither.',
    );
  }
  study.progress.step('Exporting the source for the agent');
  const workspace = await Workspace.open(study.tree);
  try {
    return await work(await Agent.open(options, workspace, folder.dir, options));
  } finally {
    workspace.close();
  }
}
