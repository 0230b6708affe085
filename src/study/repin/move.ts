import { spanText } from '../../core/claims/resolve-anchor.js';
import type { LineRange } from '../../core/lines.js';
import { sha256 } from '../../disk/hash.js';
import { sealAbsences } from '../check/anchors.js';
import { lockEntry, type Use } from '../check/uses.js';
import type { Followed, Follower, Outcome } from '../follow/follower.js';
import { type LockEntry, type Seal, sealSpan } from '../lock.js';
import type { Edit } from './edit.js';
import { anchorEdit, rewrittenAnchor } from './rewrite.js';

export interface Position {
  path: string;
  /** Null for `absent:`. */
  lines: LineRange | null;
}

export interface AnchorMove {
  file: string;
  line: number;
  claim: string | null;
  outcome: Outcome;
  before: Position;
  /** For `changed`, the proposed range. */
  after: Position | null;
  /** For `ambiguous`, the copies. */
  candidates?: Position[];
}

export interface Rewrite {
  entry: LockEntry;
  edits: Edit[];
}

export interface Course {
  commit: string;
  sites: readonly string[];
  renames: ReadonlyMap<string, string>;
}

function ownFileOf({ document }: Use, { renames }: Course): string | undefined {
  const file = document.kind === 'spot-check' ? document.front?.file : undefined;
  return renames.get(file ?? '') ?? file;
}

/** Aims a use at a place of the new pin, and locks it there. */
export function retarget(use: Use, { file, lines, part }: NonNullable<Followed['after']>, course: Course): Rewrite {
  const { commit, sites } = course;
  const written = rewrittenAnchor(use, { commit, path: file.path, part, ownFile: ownFileOf(use, course) }, sites);
  const anchor = use.anchor === use.link.written ? written : `source:${written}`;
  return { entry: lockEntry(use, sealSpan(commit, file, lines), anchor), edits: anchorEdit(use, written) };
}

/** Whether the lines that a stale anchor names now hold a copy of its old text. */
async function isDisplaced(use: Use, { hash }: Seal, { pin }: Follower, course: Course): Promise<boolean> {
  const { target } = use;
  if (target.kind === 'absent' || !target.lines) return false;
  const file = await pin.read(target.path || (ownFileOf(use, course) ?? ''));
  return file !== null && sha256(spanText(file, target.lines)) === hash;
}

/** Follows every use that ever resolved to the follower's pin. A stale one keeps its text and its entry. */
export async function moveUses(
  uses: readonly Use[],
  follower: Follower,
  course: Course,
): Promise<(Rewrite & { move: AnchorMove })[]> {
  const sealed = uses.flatMap((use) => {
    const seal = use.entry ?? use.seal;
    return seal ? { use, seal } : [];
  });
  await follower.prepare(sealed.flatMap(({ seal }) => (seal.lines ? { ...seal, lines: seal.lines } : [])));
  const absences = sealed.map(({ use }) => use).filter(({ target }) => target.kind === 'absent');
  const verdicts = await sealAbsences(absences, follower.pin);

  const results: (Rewrite & { move: AnchorMove })[] = [];
  for (const { use, seal } of sealed) {
    const { document, link, target, claimId } = use;
    const before = { path: seal.path, lines: seal.lines };
    const where = { file: document.file, line: link.line, claim: claimId };
    if (target.kind === 'absent' || !seal.lines) {
      const verdict = verdicts[absences.indexOf(use)];
      const now = verdict && 'hash' in verdict ? verdict : null;
      const outcome = now ? 'unchanged' : follower.pin.isTracked(seal.path) ? 'changed' : 'deleted';
      results.push({
        entry: lockEntry(use, now ?? seal),
        edits: [],
        move: { ...where, outcome, before, after: now && before },
      });
      continue;
    }
    const { outcome, after, candidates } = await follower.follow({ ...seal, lines: seal.lines }, target);
    const move: AnchorMove = {
      ...where,
      outcome,
      before,
      after: after && { path: after.file.path, lines: after.lines },
    };
    if (outcome === 'ambiguous')
      move.candidates = candidates.slice(0, 20).map(({ file, lines }) => ({ path: file.path, lines }));
    if (after && outcome !== 'changed') results.push({ ...retarget(use, after, course), move });
    else {
      const displaced = (await isDisplaced(use, seal, follower, course)) || undefined;
      results.push({ entry: lockEntry(use, { ...seal, displaced }), edits: [], move });
    }
  }
  return results;
}
