import type { ClaimKind } from '../claim.js';
import type { Fault } from '../claims/resolve-anchor.js';
import type { SpotCheckFront } from './front-matter.js';

/** What keeps a spot-check record from being complete. */
export function recordGaps(front: SpotCheckFront, claims: readonly { kind: ClaimKind }[]): Fault[] {
  const has = (kind: ClaimKind): boolean => claims.some((claim) => claim.kind === kind);
  const gaps = [
    !has('fact') && 'no fact. Add a `- [fact]` with an anchor',
    !has('runtime') &&
      !front['no-runtime'] &&
      'no runtime claim. Add a `- [runtime]` for what the source cannot show, or say why there is none with `no-runtime: REASON`',
    front.next.length === 0 &&
      !front['no-next'] &&
      'no next hop. List the files to read next under `next`, or say why there is none with `no-next: REASON`',
  ];
  return gaps.flatMap((gap) => (gap ? { rule: 'incomplete-record', message: `The record has ${gap}.` } : []));
}
