import type { TextFlag } from '../core/scan.js';
import { redact } from './redaction/redact.js';
import { scanText } from './scan/text.js';

export interface Screened {
  /** Redacted, and without escapes or invisible characters. */
  text: string;
  /** For the person who accepts the text. They include what was taken out of it. */
  flags: TextFlag[];
}

/** What model-written text goes through before it enters a study. */
export function screenText(text: string, secretValues: readonly string[] = []): Screened {
  const flags = scanText(text).map((flag) => ({ ...flag, excerpt: redact(flag.excerpt, secretValues) }));
  return { text: redact(text, secretValues), flags };
}
