import { join } from 'node:path';
import { UserError } from '../../core/errors.js';
import { parseForm, readForm } from '../../core/forms/read.js';
import type { Version } from '../../core/forms/site-data.js';
import { formFolder, formName } from '../../core/forms/start.js';
import { formatBytes, LIMITS } from '../../core/limits.js';
import { joinPath } from '../../core/paths.js';
import { hasErrors, type Problem } from '../../core/problem.js';
import { decodeText } from '../../disk/decode.js';
import { sha256 } from '../../disk/hash.js';
import { readUserFile } from '../../disk/read.js';
import { writeAtomic } from '../../disk/write.js';
import { documentKind, isStudyFile, readDocumentFiles } from '../../study/files.js';
import { checkStudy, isStaleness } from '../check-study.js';
import type { Study } from '../open-study.js';
import { anchorsAtPin, withoutLinesAt } from './other-commit.js';
import { freeFile, storeNew } from './store.js';

export interface AdmitOptions {
  /** Take it even if `verify` will find errors in it. */
  force?: boolean;
  /** Move its anchors from the commit at which it was written to the pin. */
  follow?: boolean;
  /** It is a later version of this file. */
  replaces?: Version;
}

export type Admission = {
  problems: Problem[];
  /** The file that had its name already, and stays as it is. */
  beside?: string;
} & (
  | ({ outcome: 'added' | 'known' | 'replaced' } & Version)
  /** `conflict`: the file that it replaces has been edited or removed since. */
  | { outcome: 'refused' | 'conflict'; file: null }
);

/** A record or checklist of the study, or null when `file` names none that the form can edit. */
export async function readStored(dir: string, file: string): Promise<(Version & { markdown: string }) | null> {
  const isForm = ['spot-check', 'checklist'].includes(documentKind(file) ?? '') && /\.md$/i.test(file);
  if (!isForm || joinPath(file) !== file || file.includes('\\') || !isStudyFile(dir, file)) return null;
  const markdown = await readUserFile(join(dir, file));
  return markdown === null ? null : { file, markdown, hash: sha256(markdown) };
}

async function isUnchanged(dir: string, { file, hash }: Version): Promise<boolean> {
  return (await readStored(dir, file))?.hash === hash;
}

/**
 * Puts a record or checklist into the study, in one atomic write. Call it while holding the study's mutex.
 * `name` is what the problems of a refused one call it.
 */
export async function admit(study: Study, name: string, text: string, options: AdmitOptions = {}): Promise<Admission> {
  const { dir } = study;
  const { force = false, follow = false, replaces } = options;
  if (Buffer.byteLength(text) > LIMITS.studyFileBytes)
    throw new UserError(`${name} is over ${formatBytes(LIMITS.studyFileBytes)}, the limit for a record or checklist.`);
  const { form, problems: unreadable } = readForm(name, text);
  if (!form) return { outcome: 'refused', file: null, problems: unreadable };
  const [folder, base] = [formFolder(form), formName(form)];
  if (replaces && !(replaces.file.startsWith(`${folder}/`) && (await isUnchanged(dir, replaces))))
    return { outcome: 'conflict', file: null, problems: [] };

  // The anchors of a stored file have been kept at the pin, whatever commit it was read at.
  const { markdown: atPin, problems: unsure } = replaces
    ? { markdown: text, problems: [] }
    : await anchorsAtPin(study, parseForm(name, text, form.kind), follow);
  const { markdown, lineBefore } = withoutLinesAt(atPin);
  // As it will be read back.
  const hash = sha256(decodeText(Buffer.from(markdown))?.text ?? '');
  for (const [file, stored] of replaces ? [] : (await readDocumentFiles(dir)).texts)
    if (stored && [text.trim(), markdown.trim()].includes(stored.trim()))
      return { outcome: 'known', file, hash: sha256(stored), problems: [] };

  const planned = replaces?.file ?? freeFile(dir, folder, base);
  const checked = await checkStudy(study, { extra: new Map([[planned, markdown]]) });
  const found = checked.problems.filter(({ file }) => file === planned);
  const problems = [...unsure, ...found.map((problem) => ({ ...problem, line: lineBefore(problem.line) }))];
  if (!force && hasErrors(problems.filter((problem) => !isStaleness(problem))))
    return { outcome: 'refused', file: null, problems: problems.map((problem) => ({ ...problem, file: name })) };
  if (!replaces) {
    const [file, named] = [await storeNew(dir, folder, base, markdown), `${folder}/${base}.md`];
    return { outcome: 'added', file, hash, problems: found, beside: file === named ? undefined : named };
  }
  // An editor takes no mutex, and the check took a while.
  if (!(await isUnchanged(dir, replaces))) return { outcome: 'conflict', file: null, problems: [] };
  await writeAtomic(join(dir, planned), markdown);
  return { outcome: 'replaced', file: planned, hash, problems: found };
}
