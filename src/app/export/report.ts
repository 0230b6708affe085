import { codeSpan } from '../../audit/plain-text.js';
import { locationText } from '../../core/finding.js';
import { escapeText, tidy, tidyLine } from '../../core/forms/text.js';
import type { Lang } from '../../core/lang.js';
import { baseName, shortCommit } from '../../core/paths.js';
import { showHidden } from '../records/plain-text.js';
import {
  anchorText,
  type ExportedChecklist,
  type ExportedClaim,
  type ExportedRecord,
  recordSubject,
  type StudyExport,
} from './data.js';
import { REPORT_WORDS, type ReportWords } from './report-words.js';

const line = (text: string): string => escapeText(tidyLine(text));
const prose = (text: string): string => escapeText(tidy(text));
const nested = (markdown: string): string => markdown.replace(/^(?=.)/gm, '  ');

function joined(blocks: (string | false | null)[], between = '\n\n'): string {
  return blocks.filter(Boolean).join(between);
}

function claimList(claims: ExportedClaim[], words: ReportWords): string {
  const entry = ({ id, kind, state, text, anchors, premises }: ExportedClaim): string => {
    const name = baseName(id).startsWith('@') ? '' : ` ${line(baseName(id))}`;
    const places = anchors.map((anchor) => {
      const code = codeSpan(anchorText(anchor));
      return anchor.url ? `[${code}](<${anchor.url}>)` : code;
    });
    const from = premises.length > 0 && `(${words.from}${premises.map((id) => line(baseName(id))).join(', ')})`;
    return joined([`- **${words[kind]}${name}** (${words.states[state]})`, line(text), ...places, from], ' ');
  };
  return claims.map(entry).join('\n');
}

function byline(reading: ExportedRecord | ExportedChecklist, words: ReportWords): string {
  const { origin, by, commit, draft } = reading;
  const isStale = 'stale' in reading && reading.stale;
  const marks = [draft && `**${words.draft}**`, isStale && `**${words.states.stale}**`];
  return joined([...marks, words[origin], by && line(by), words.readAt + codeSpan(shortCommit(commit))], ' · ');
}

function pairs(entries: [string, string | null][], words: ReportWords): string {
  return joined(
    entries.map(([name, value]) => value && `- ${name}${words.colon}${value}`),
    '\n',
  );
}

function recordSection(record: ExportedRecord, words: ReportWords): string {
  const { card, role, affects, read, next, noNext, noRuntime, notes, claims } = record;
  const paths = (list: string[]): string => list.map(codeSpan).join(', ');
  const facts: [string, string | null][] = [
    [words.card, card && words.verdicts[card]],
    [words.role, role && line(role)],
    [words.areas, line(affects.join(', '))],
    [words.read, paths(read)],
    [words.next, paths(next) || line(noNext ?? '')],
    [words.noRuntime, noRuntime && line(noRuntime)],
  ];
  const heading = `### ${codeSpan(recordSubject(record))}`;
  return joined([heading, byline(record, words), claimList(claims, words), prose(notes), pairs(facts, words)]);
}

function checklistSection(checklist: ExportedChecklist, words: ReportWords): string {
  const { subject, template, fields, items, notes, claims } = checklist;
  const entries = items.map((item) =>
    joined([
      `- **${words.statuses[item.status]}** ${line(item.text)}`,
      nested(prose(item.notes)),
      nested(claimList(item.claims, words)),
    ]),
  );
  const given = pairs(
    Object.entries(fields).map(([name, value]) => [line(name), line(value)]),
    words,
  );
  const heading = `### ${line(subject)} (${line(template)})`;
  return joined([heading, given, byline(checklist, words), prose(notes), ...entries, claimList(claims, words)]);
}

/** One Markdown document of what was read and checked. Text from the study stays text in it. */
export function toReport(data: StudyExport, lang: Lang): string {
  const words = REPORT_WORDS[lang];
  const findings = data.findings.map(({ id, title, severity, status, claim, locations }) => {
    const places = locations.map((location) => codeSpan(locationText(location))).join(' ');
    return `- **${id}** (${severity}, ${words.decisions[status]}) ${line(title)}${words.colon}${line(claim)} ${places}`;
  });
  const part = (title: string, sections: string[]): string => joined([`## ${title}`, joined(sections) || words.none]);
  const blocks = [
    `# ${joined([data.title && line(data.title), words.title], words.colon)}`,
    words.summary(codeSpan(data.commit), data.coverage.spotChecked, data.coverage.cards),
    part(
      words.spotChecks,
      data.spotChecks.map((record) => recordSection(record, words)),
    ),
    part(
      words.checklists,
      data.checklists.map((checklist) => checklistSection(checklist, words)),
    ),
    findings.length > 0 && part(words.findings, [words.findingsAre, findings.join('\n')]),
  ];
  return `${showHidden(joined(blocks))}\n`;
}
