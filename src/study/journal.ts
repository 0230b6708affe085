import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CONFIG_FILE } from '../core/config.js';
import { UserError } from '../core/errors.js';
import { joinPath } from '../core/paths.js';
import { withMutex } from '../disk/mutex.js';
import { writeAtomic } from '../disk/write.js';
import { documentKind, isStudyFile } from './files.js';

export const JOURNAL_FILE = '.study-journal.json';
const JOURNAL_FORMAT = 1;

/** New content for one of the study's files. `before` is null for a file that does not exist yet. */
export interface FileChange {
  file: string;
  before: Buffer | null;
  after: Buffer;
}

// A journal may come from a stranger with the study, so it can name nothing but what a re-pin writes.
const isRewritable = (file: string): boolean =>
  joinPath(file) === file &&
  !file.includes('\\') &&
  (file === CONFIG_FILE || file === 'study.lock.json' || documentKind(file) !== null);

const journalSchema = z.object({
  format: z.literal(JOURNAL_FORMAT),
  changes: z.array(
    z.object({ file: z.string().refine(isRewritable), before: z.base64().nullable(), after: z.base64() }),
  ),
});

/** Null when there is no plain file. */
export async function readBytes(dir: string, file: string): Promise<Buffer | null> {
  return isStudyFile(dir, file) ? readFile(join(dir, file)) : null;
}

function isSame(a: Buffer | null, b: Buffer | null): boolean {
  return a && b ? a.equals(b) : a === b;
}

async function rollBack(dir: string, changes: readonly FileChange[]): Promise<void> {
  for (const { file, before, after } of changes) {
    if (!isSame(await readBytes(dir, file), after)) continue;
    await (before ? writeAtomic(join(dir, file), before) : rm(join(dir, file)));
  }
  await rm(join(dir, JOURNAL_FILE), { force: true });
}

/**
 * Changes several files as one. Call it while holding the study's mutex. The journal is written first, so that
 * the next command can finish what a killed one began.
 */
export async function changeFiles(dir: string, proposed: readonly FileChange[]): Promise<void> {
  const changes = proposed.filter(({ before, after }) => !isSame(before, after));
  if (changes.length === 0) return;
  const encoded = changes.map(({ file, before, after }) => ({
    file,
    before: before?.toString('base64') ?? null,
    after: after.toString('base64'),
  }));
  await writeAtomic(join(dir, JOURNAL_FILE), JSON.stringify({ format: JOURNAL_FORMAT, changes: encoded }));
  try {
    for (const { file, before, after } of changes) {
      if (!isSame(await readBytes(dir, file), before))
        throw new UserError(
          `${file} was edited while the command ran, so nothing was changed.`,
          'Run the command again.',
        );
      await writeAtomic(join(dir, file), after);
    }
  } catch (error) {
    // Should this fail too, the journal stays for the next command.
    await rollBack(dir, changes).catch(() => {});
    throw error;
  }
  await rm(join(dir, JOURNAL_FILE));
}

async function readJournal(dir: string): Promise<FileChange[]> {
  try {
    const { changes } = journalSchema.parse(JSON.parse(String(await readBytes(dir, JOURNAL_FILE))));
    const bytes = (base64: string): Buffer => Buffer.from(base64, 'base64');
    return changes.map(({ file, before, after }) => ({
      file,
      before: before === null ? null : bytes(before),
      after: bytes(after),
    }));
  } catch {
    throw new UserError(
      `${JOURNAL_FILE}, the journal of an interrupted re-pin, is damaged or from a later release.`,
      'Upgrade source-study, or restore the study from version control and delete that file.',
    );
  }
}

/** Call it while holding the study's mutex. Returns what was done, as a sentence; null when there was no need. */
export async function finishJournal(dir: string): Promise<string | null> {
  if (!existsSync(join(dir, JOURNAL_FILE))) return null;
  const changes = await readJournal(dir);
  const pending: FileChange[] = [];
  for (const change of changes) {
    const now = await readBytes(dir, change.file);
    if (isSame(now, change.after)) continue;
    // Finishing would overwrite what the author has written since.
    if (!isSame(now, change.before) || (now === null && change.file.includes('/'))) {
      await rollBack(dir, changes);
      return `An interrupted re-pin was rolled back, as ${change.file} has been edited since. Check its anchors, and run the command again.`;
    }
    pending.push(change);
  }
  for (const { file, after } of pending) await writeAtomic(join(dir, file), after);
  await rm(join(dir, JOURNAL_FILE));
  return 'An interrupted re-pin was completed.';
}

/** Leaves the old study or the new one, where a command was killed between them. One `stat` when none was. */
export async function recoverStudy(dir: string): Promise<string | null> {
  return existsSync(join(dir, JOURNAL_FILE)) ? withMutex(dir, () => finishJournal(dir)) : null;
}
