import type { ArrayChange } from 'diff';
import { diffArrays } from 'diff/lib/diff/array.js';
import type { SourceFile } from '../../core/claims/resolve-anchor.js';
import type { LineRange } from '../../core/lines.js';
import { isTrivial } from './locate.js';

/** From this likeness on, one text is taken for an edit of another. */
export const ALIKE = 0.5;
/** Past this many edited lines the file counts as rewritten. */
const MOST_EDITS = 4000;

const diffs = new WeakMap<SourceFile, { after: SourceFile; changes: ArrayChange<string>[] }>();

/** Lines are compared without their indentation, so that a block that was wrapped in another is still found. */
function changesOf(before: SourceFile, after: SourceFile): ArrayChange<string>[] {
  const known = diffs.get(before);
  if (known?.after === after) return known.changes;
  const trimmed = (file: SourceFile): string[] => file.lines.map((line) => line.trim());
  const changes = diffArrays(trimmed(before), trimmed(after), { maxEditLength: MOST_EDITS }) ?? [];
  diffs.set(before, { after, changes });
  return changes;
}

/** The share of words that two texts have in common, from 0 to 1. */
export function likeness(a: readonly string[], b: readonly string[]): number {
  const words = (lines: readonly string[]): Set<string> => new Set(lines.join('\n').match(/[\p{L}\p{N}_]+/gu));
  const [ours, theirs] = [words(a), words(b)];
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size || 1);
}

/** Of the lines that replaced a larger block, the `height` that are most like `part` of it. */
function likeliest(part: readonly string[], after: SourceFile, start: number, count: number): LineRange {
  const height = Math.min(part.length, count);
  let [best, top] = [start, -1];
  for (let at = start; at + height <= start + count; at++) {
    const score = likeness(part, after.lines.slice(at - 1, at - 1 + height));
    if (score > top) [best, top] = [at, score];
  }
  return [best, best + height - 1];
}

/** The lines of `after` that stand where a span of `before` stood. Null when nothing does. */
export function proposeRange(before: SourceFile, [from, to]: LineRange, after: SourceFile): LineRange | null {
  const pieces: LineRange[] = [];
  let hasSubstance = false;
  let [was, now, removed] = [1, 1, 0];
  for (const change of changesOf(before, after)) {
    const { count } = change;
    const start = change.added ? was - removed : was;
    const [first, last] = [Math.max(from, start), Math.min(to, change.added ? was - 1 : was + count - 1)];
    const part = before.lines.slice(first - 1, Math.max(first - 1, last));
    if (change.added && part.length > 0) {
      // Lines that were only added next to the span are not drawn into it.
      const isInside = part.length === removed && (count <= 2 * removed + 2 || (first > from && last < to));
      pieces.push(isInside ? [now, now + count - 1] : likeliest(part, after, now, count));
      hasSubstance = true;
    } else if (!change.added && !change.removed && part.length > 0) {
      pieces.push([now + first - was, now + last - was]);
      hasSubstance ||= !isTrivial(part) || part.length === to - from + 1;
    }
    if (!change.added) was += count;
    if (!change.removed) now += count;
    removed = change.removed ? count : 0;
  }
  const [first, last] = [pieces[0], pieces.at(-1)];
  return first && last && hasSubstance ? [first[0], last[1]] : null;
}
