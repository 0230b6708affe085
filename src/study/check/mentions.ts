import { type Grounds, isMentioned, termOf } from '../../core/claims/mention.js';
import { suggestPath } from '../../core/claims/resolve-anchor.js';
import { lineFragment } from '../../core/lines.js';
import type { WrittenClaim, WrittenCode } from '../../core/markdown/outline.js';
import { extentOf } from '../../core/markdown/source-text.js';
import { cleanPath, shortCommit } from '../../core/paths.js';
import { nearest } from '../../core/spelling.js';
import { findTerms } from '../search.js';
import type { Sources } from '../sources.js';
import type { Document } from './documents.js';
import type { Use } from './uses.js';

/** A claim as one file words it, with the anchors and inline code in it. */
export interface Statement {
  document: Document;
  claim: WrittenClaim;
  uses: Use[];
  codes: WrittenCode[];
}

const SOURCE_NAME = /^[\w.-]+\.(tsx?|jsx|[mc][jt]s|py|go|rs|java|kt|rb|cpp|cs|php|swift)$|^[a-z][\w.-]*\.js$/;
const STUDY_PATH = /^(lessons|spot-checks|checklists|evidence|audits|dist|node_modules)\//;

function groundsOf(uses: readonly Use[], pin: Sources): Grounds {
  return {
    spans: uses.flatMap(({ seal }) => {
      const file = seal && pin.file(seal.path);
      return file && seal.lines ? { file, lines: seal.lines } : [];
    }),
    absent: uses.filter(({ target }) => target.kind === 'absent').map(({ link }) => link.text),
    isTracked: (term) => cleanPath(term) !== '' && pin.isTracked(cleanPath(term)),
  };
}

/** Runs the mention check on facts whose anchors all hold. Returns those that fail it. */
export async function checkMentions(facts: readonly Statement[], pin: Sources): Promise<Set<WrittenClaim>> {
  const unmentioned = ({ codes, uses }: Statement): WrittenCode[] => {
    const grounds = groundsOf(uses, pin);
    return codes.filter(({ node, unchecked }) => !unchecked && !isMentioned(node.value, grounds));
  };
  // Files are parsed only for a term that their text does not hold.
  const doubtful = facts.filter((fact) => unmentioned(fact).length > 0);
  await pin.loadSymbols(doubtful.flatMap(({ uses }) => groundsOf(uses, pin).spans.map(({ file }) => file.path)));
  const misses = doubtful.flatMap((fact) =>
    unmentioned(fact).map(({ node }) => ({ fact, node, term: termOf(node.value) })),
  );
  const hits = await findTerms(
    pin.tree,
    misses.map(({ fact, term }) => ({
      term,
      near: fact.uses[0]?.path ?? '',
      beside: fact.codes.map(({ node }) => termOf(node.value)).filter((other) => other !== term),
    })),
  );
  for (const [at, { fact, node, term }] of misses.entries()) {
    const hit = hits[at];
    const spans = fact.uses.flatMap(({ checked: { span, wholeFile } }) => (span ? { ...span, wholeFile } : []));
    const places = new Set(
      spans.map(({ path, lines, wholeFile }) => (wholeFile ? path : `${path}#${lineFragment(lines)}`)),
    );
    const advice = (): string => {
      if (hit) return `It is in ${hit.path}:${hit.line}. Anchor the fact there, or reword it.`;
      const words = spans.flatMap(({ text }) => text?.match(/[\p{L}\p{N}_$]{3,}/gu) ?? []);
      const slip =
        term.length > 3
          ? nearest(
              term,
              words.filter((word) => Math.abs(word.length - term.length) <= 2),
            )
          : null;
      const hint = slip ? ` Did you mean \`${slip}\`?` : term.includes('/') ? suggestPath(term, pin.paths) : '';
      return `It is nowhere in the commit.${hint} Reword the fact, or use double backticks for code that is not from the source.`;
    };
    const message = `\`${term}\` is not in ${[...places].join(' or ') || 'any anchored span'} at ${shortCommit(pin.commit)}.\n${advice()}`;
    fact.document.source.report({ rule: 'mention-not-in-span', message }, extentOf(node));
  }
  return new Set(misses.map(({ fact }) => fact.claim));
}

function looksLikePath(text: string, pin: Sources): boolean {
  if (!/^[\p{L}\p{N}_.][\p{L}\p{N}_./\\@()[\]+-]*$/u.test(text) || /^\.\.|\.\.\./.test(text)) return false;
  const path = cleanPath(text);
  if (!path.includes('/')) return SOURCE_NAME.test(path);
  const [top = ''] = path.split('/');
  if (pin.isTracked(top)) return true;
  return /\.[a-z]\w{0,5}$/.test(path) && !STUDY_PATH.test(path) && !/\.(com|org|net|io|dev)$/.test(top);
}

/** Marks inline code, and warns of a path in prose that is not in the commit. */
export function checkInlineCode({ codes, links, source }: Document, pin: Sources): void {
  const anchored = links.flatMap(({ node }) =>
    node.type === 'link' && (node.data?.anchor || node.data?.studyFile) ? node.children : [],
  );
  const linked = new Set(anchored);
  for (const { node, claim, unchecked } of codes) {
    const text = node.value.trim().replace(/(:\d+(-\d+)?|#[\w.-]+)$/, '');
    const path = cleanPath(text);
    if (unchecked && claim?.kind === 'fact') node.data = { unchecked };
    // A word such as `src` or `test` may only happen to be a folder's name.
    else if (pin.tree.entry(path) || (text.includes('/') && path !== '' && pin.isTracked(path)))
      node.data = { trackedPath: path };
    if (unchecked || claim?.kind === 'fact' || linked.has(node) || !looksLikePath(text, pin) || pin.isTracked(path))
      continue;
    if (pin.paths.some((tracked) => `/${tracked}/`.includes(`/${path}/`))) continue;
    const message = `${path} is not in the commit ${shortCommit(pin.commit)}.${suggestPath(path, pin.paths)}\nIf it is no path of the upstream, put it in double backticks.`;
    source.report({ rule: 'path-not-in-commit', message }, extentOf(node), 'warning');
  }
}
