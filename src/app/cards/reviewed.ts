import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { reason } from '../../cards/infer/reason.js';
import type { Card, CardIndex, Role } from '../../core/card.js';
import { indexStudy } from '../index-study.js';
import type { Study } from '../open-study.js';
import { type QueueRow, type QueueStatus, queueOf } from '../queue.js';

/** A card, with what the study's records add to it. */
export interface ReviewedCard extends Omit<Card, 'role'> {
  role: string;
  /** What the card said before a record replaced its role. */
  inferredRole?: Role;
  /** Absent while no record reads the file or names it as a next hop. */
  spotCheck?: { status: QueueStatus; records: string[] };
}

export interface ReviewedIndex extends Omit<CardIndex, 'cards'> {
  cards: ReviewedCard[];
}

function reviewed({ card, status, records, correction }: QueueRow): ReviewedCard {
  if (status === 'waiting') return card;
  const spotCheck = { status, records: records.map(({ file }) => file) };
  if (!correction) return { ...card, spotCheck };
  const roleReason = reason(
    `Set by \`${correction.record}\`. The card had inferred \`${card.role}\`.`,
    `由 \`${correction.record}\` 更正，卡片原先推断为 \`${card.role}\`。`,
  );
  return {
    ...card,
    role: correction.role,
    roleEvidence: roleReason.text.en,
    roleReason,
    inferredRole: card.role,
    spotCheck,
  };
}

/** The index, with each card's reading status and any corrected role. */
export async function reviewedIndex(study: Study): Promise<ReviewedIndex> {
  if (!existsSync(join(study.dir, 'spot-checks'))) return indexStudy(study);
  const { checkStudy } = await import('../check-study.js');
  const [index, { spotChecks }] = await Promise.all([indexStudy(study), checkStudy(study)]);
  const rows = queueOf(index.cards, spotChecks);
  return { ...index, cards: index.cards.map((card) => reviewed(rows[card.rank - 1] as QueueRow)) };
}
