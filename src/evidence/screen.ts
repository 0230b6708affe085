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
  const { flags } = scanText(text.replace(/\r\n?/g, '\n'), { secretValues });
  const clean = redact(text, secretValues);
  // Taking an escape out can join two harmless halves.
  const joined =
    clean === text ? [] : scanText(clean).flags.filter((flag) => flags.every(({ rule }) => rule !== flag.rule));
  return { text: clean, flags: [...flags, ...joined] };
}
