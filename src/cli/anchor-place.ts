import { lineFragment } from '../core/lines.js';
import type { Position } from '../study/repin/move.js';

/** Where an anchor points, as a lesson would write it. */
export function place({ path, lines }: Position): string {
  return lines ? `${path}#${lineFragment(lines)}` : `absent:${path}`;
}
