import { lstat } from 'node:fs/promises';
import type { z } from 'zod';
import { errorMessage, UserError } from '../core/errors.js';
import { readUserFile } from '../disk/read.js';
import { writeAtomic } from '../disk/write.js';

const MAX_BYTES = 64 * 1024 * 1024;

/** The first thing that a schema refused, as `findings.2.title: …`. */
export function firstIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `\`${issue.path.join('.')}\`: ${issue.message}` : (issue?.message ?? '');
}

/** A study may come from a stranger, so its symlinks are not followed. */
export async function refuseSymlink(path: string): Promise<void> {
  const info = await lstat(path).catch(() => null);
  if (info?.isSymbolicLink()) throw new UserError(`${path} is a symlink.`, 'Put the real file or folder there.');
}

/** Null when the file does not exist. `remedy` is what to do about a damaged one. */
export async function readJson<Value>(path: string, schema: z.ZodType<Value>, remedy: string): Promise<Value | null> {
  await refuseSymlink(path);
  const text = await readUserFile(path, MAX_BYTES);
  if (text === null) return null;
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not JSON: ${errorMessage(error)}`, remedy);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const isLater = result.error.issues[0]?.path[0] === 'format';
  throw new UserError(`${path} cannot be read. ${firstIssue(result.error)}.`, isLater ? undefined : remedy);
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}
