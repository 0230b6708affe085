import { tuneCommand } from '../../cards/engine.js';
import { startSpareParser } from '../../cards/reading/parser-process.js';
import type { Study, StudyOptions } from '../open-study.js';
import type { ReviewedIndex } from './reviewed.js';

/** The study and its cards, for a process that does nothing else. */
export async function openCards(options: StudyOptions): Promise<{ study: Study; index: ReviewedIndex }> {
  startSpareParser();
  const [{ openStudy }, { reviewedIndex }] = await Promise.all([import('../open-study.js'), import('./reviewed.js')]);
  tuneCommand();
  const study = await openStudy(options);
  return { study, index: await reviewedIndex(study) };
}
