import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuseSymlink } from '../../audit/stored-json.js';
import { UserError } from '../../core/errors.js';
import { writeNew } from '../../disk/write.js';
import { checkStudy } from '../check-study.js';
import type { Study } from '../open-study.js';

const FOLDER = 'spot-checks';

/** A file for a new record that no other has, relative to the study. */
function freeRecordFile({ dir }: Study, name: string): string {
  let file = `${FOLDER}/${name}.md`;
  for (let number = 2; existsSync(join(dir, file)); number++) file = `${FOLDER}/${name}-${number}.md`;
  return file;
}

/** What `verify` would say of a new record: its errors, and the warnings of `alsoRules`. */
export async function problemsOfRecord(
  study: Study,
  name: string,
  markdown: string,
  alsoRules: string[] = [],
): Promise<string[]> {
  const file = freeRecordFile(study, name);
  const { problems } = await checkStudy(study, { extra: new Map([[file, markdown]]) });
  const lines = markdown.split('\n');
  return problems
    .filter((problem) => problem.file === file && (problem.severity === 'error' || alsoRules.includes(problem.rule)))
    .map(({ rule, line, message }) => `${rule}: ${message}${line > 1 ? `\nIn: ${lines[line - 1]}` : ''}`);
}

/** Writes a new record, and returns its file. Call it while holding the study's mutex. */
export async function storeRecord(study: Study, name: string, markdown: string): Promise<string> {
  await refuseSymlink(join(study.dir, FOLDER));
  const file = freeRecordFile(study, name);
  if (await writeNew(join(study.dir, file), markdown)) return file;
  throw new UserError(`${file} is in the way.`, 'Move it, and run the command again.');
}
