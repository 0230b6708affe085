import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { refuseSymlink } from '../../audit/stored-json.js';
import { plainName } from '../../core/forms/start.js';
import { writeNew } from '../../disk/write.js';

function namesIn(dir: string, folder: string): string[] {
  return existsSync(join(dir, folder)) ? readdirSync(join(dir, folder)) : [];
}

/** Writes a new file, whole or not at all, under `name` or the next free number. Returns it, relative to the study. */
export async function storeNew(dir: string, folder: string, name: string, markdown: string): Promise<string> {
  await refuseSymlink(join(dir, folder));
  // A study is also checked out where the disk ignores case.
  const taken = new Set(namesIn(dir, folder).map((entry) => entry.toLowerCase().replace(/\.mdx?$/, '')));
  for (let number = 1; ; number++) {
    const numbered = number === 1 ? name : `${name}-${number}`;
    const file = `${folder}/${numbered}.md`;
    if (!taken.has(numbered.toLowerCase()) && (await writeNew(join(dir, file), markdown))) return file;
  }
}

/** The name of a lesson that comes after all others: `03-its-title`. */
export function nextLessonName(dir: string, title: string): string {
  const numbers = namesIn(dir, 'lessons').map((entry) => /^\d{1,6}(?!\d)/.exec(entry)?.[0] ?? '');
  const slug = plainName(title.toLowerCase().replace(/[./\s]+/g, ' ')).replace(/-+/g, '-');
  const width = Math.max(2, ...numbers.map((number) => number.length));
  return `${String(Math.max(0, ...numbers.map(Number)) + 1).padStart(width, '0')}-${slug}`;
}
