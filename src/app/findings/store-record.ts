import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuseSymlink } from '../../audit/stored-json.js';
import { UserError } from '../../core/errors.js';
import { writeNew } from '../../disk/write.js';
import { checkStudy } from '../check-study.js';
import type { Study } from '../open-study.js';

const FOLDER = 'spot-checks';

/** A file for a new record that no other has, relative to the study. */
export function freeRecordFile({ dir }: Study, name: string): string {
  let file = `${FOLDER}/${name}.md`;
  for (let number = 2; existsSync(join(dir, file)); number++) file = `${FOLDER}/${name}-${number}.md`;
  return file;
}

/** What `verify` would say of `file` if it held `markdown`: its errors, and the warnings of `alsoRules`. */
export async function problemsOfRecord(
  study: Study,
  file: string,
  markdown: string,
  alsoRules: string[] = [],
): Promise<string[]> {
  const { problems } = await checkStudy(study, { extra: new Map([[file, markdown]]) });
  const lines = markdown.split('\n');
  return problems
    .filter((problem) => problem.file === file && (problem.severity === 'error' || alsoRules.includes(problem.rule)))
    .map(({ rule, line, message }) => `${rule}: ${message}${line > 1 ? `\nIn: ${lines[line - 1]}` : ''}`);
}

/** Call it while holding the study's mutex. */
export async function storeRecord({ dir }: Study, file: string, markdown: string): Promise<void> {
  await refuseSymlink(join(dir, FOLDER));
  if (!(await writeNew(join(dir, file), markdown)))
    throw new UserError(`${file} exists already.`, 'Run the command again.');
}
