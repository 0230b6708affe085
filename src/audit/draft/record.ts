import { stringify } from 'yaml';
import type { ClaimKind } from '../../core/claim.js';
import { formatAnchor } from '../../core/claims/anchor.js';
import { formatLabel } from '../../core/claims/label.js';
import { type FindingFlag, locationText } from '../../core/finding.js';
import type { Lang, Localised } from '../../core/lang.js';
import { DOCUMENT_FORMAT } from '../../core/markdown/front-matter.js';
import { baseName } from '../../core/paths.js';
import type { Location } from '../locations.js';
import { asText } from '../plain-text.js';

export interface DraftClaim {
  kind: ClaimKind;
  name: string | null;
  premises: string[];
  text: string;
  anchors: Location[];
}

/** A spot-check record that a model wrote. Every text in it is taken as plain text with inline code. */
export interface DraftRecord {
  front: Record<string, string | string[] | undefined>;
  paragraphs: { label: Localised; text: string }[];
  claims: DraftClaim[];
  flags: FindingFlag[];
}

const FLAGGED: Localised = { en: 'The scan flags this text: ', zh: '扫描对本文的标记：' };

function claimItem({ text, anchors, ...label }: DraftClaim): string {
  const links = anchors.map(({ path, lines }) => {
    const name = locationText({ path: baseName(path).replace(/[^\p{L}\p{N}.-]/gu, '-'), lines });
    return `[${name}](${formatAnchor({ kind: 'source', path, lines })})`;
  });
  return ['-', formatLabel(label), asText(text), ...links].join(' ');
}

/** Only this function writes Markdown, so the model's text can add no claim, link or front matter. */
export function renderRecord({ front, paragraphs, claims, flags }: DraftRecord, lang: Lang): string {
  const given = Object.entries(front).filter(([, value]) => value !== undefined && value.length > 0);
  const yaml = stringify(
    { format: DOCUMENT_FORMAT, ...Object.fromEntries(given), origin: 'model', draft: true },
    { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true },
  );
  const flagged = flags.map(({ description, rule }) => `${description} (${rule})`).join('; ');
  const prose = [...paragraphs, { label: FLAGGED, text: flagged }].filter(({ text }) => text !== '');
  const blocks = [...prose.map(({ label, text }) => label[lang] + asText(text)), claims.map(claimItem).join('\n')];
  return `---\n${yaml}---\n\n${blocks.join('\n\n')}\n`;
}
