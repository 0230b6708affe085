import { showInvisible } from '../../core/invisible.js';
import type { TextFlag } from '../../core/scan.js';
import { redact } from '../redaction/redact.js';
import { RULES } from './rules/index.js';

export function scanText(text: string): TextFlag[] {
  return text.split('\n').flatMap((line, at) =>
    RULES.filter(({ pattern }) => pattern.test(line)).map(({ id, category, severity, title }) => ({
      rule: id,
      category,
      severity,
      title,
      line: at + 1,
      excerpt: showInvisible(redact(line).slice(0, 160)),
    })),
  );
}
