import type { Localised } from '../../core/lang.js';
import type { ScanCategory, ScanSeverity } from '../../core/scan.js';

export interface RuleHeading {
  id: string;
  category: ScanCategory;
  severity: ScanSeverity;
  title: Localised;
}

export interface Rule extends RuleHeading {
  /** Tried on each line. Every repeat that could span text has a bound, so a long line costs no more per byte. */
  pattern: RegExp;
  /** A line that it flags, and a near miss that it does not. */
  matches: string;
  passes: string;
}

/** One case-blind pattern from alternatives that are easier to read apart. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'i');
}

/** One case-blind pattern from parts that follow each other. */
export function inOrder(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => `(?:${pattern.source})`).join(''), 'i');
}
