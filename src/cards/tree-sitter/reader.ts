import type { FileFacts, Grammar, ReadFile } from '../language.js';
import { headerComment } from '../summary.js';
import { type DeclarationRules, readDeclarations } from './declarations.js';
import { blankFacts, markPartial } from './facts.js';
import { type Header, readHeader } from './header.js';
import { firstErrorLine, type Node } from './nodes.js';
import { loadParser } from './parser.js';
import { Reading } from './reading.js';
import { type MatchSignal, type SignalRule, signalMatcher } from './signals.js';

export type Visitors = Record<string, (node: Node, file: Reading) => void>;

/** How to read one language's syntax tree. */
export interface Syntax extends DeclarationRules, Header {
  /** By node type: called for every such node in the file, in source order, after the symbols are known. */
  visit: Visitors;
  signals: SignalRule[];
  /** Namespaces that every file has open. Default: names stand for themselves. */
  open?: string[];
  /** Rewrites what the grammar cannot parse, keeping every line where it is. */
  prepare?(text: string): string;
  finish?(root: Node, file: Reading): void;
}

const TYPE_KINDS = new Set(['interface', 'type', 'struct', 'union', 'trait', 'field']);

function declaresOnlyTypes({ facts: { symbols, signals, entryLine }, signatures }: Reading): boolean {
  const isInert = symbols.length > 0 && signals.length === 0 && entryLine === null;
  return isInert && symbols.every((symbol) => TYPE_KINDS.has(symbol.kind) || signatures.has(symbol));
}

function readTree(root: Node, file: Reading, syntax: Syntax, match: MatchSignal): FileFacts {
  const { facts } = file;
  if (root.hasError) markPartial(facts, firstErrorLine(root));
  readDeclarations(root, syntax, file);
  for (const node of root.descendantsOfType(Object.keys(syntax.visit))) {
    if (node.isNamed) syntax.visit[node.type]?.(node, file);
  }
  syntax.finish?.(root, file);
  facts.summary ??= readHeader(root, syntax, file);
  file.judgeUses(match, new Set(facts.symbols.map(({ name }) => name)));
  if (facts.parse.status !== 'parsed') facts.only = null;
  else if (declaresOnlyTypes(file)) facts.only ??= 'types';

  const signals = new Map(facts.signals.map((signal) => [`${signal.kind} ${signal.line} ${signal.detail}`, signal]));
  facts.signals = [...signals.values()];
  facts.exports = [...new Set(facts.exports)];
  for (const list of [facts.signals, facts.imports, facts.testCases]) list.sort((a, b) => a.line - b.line);
  return facts;
}

export async function treeSitterReader(grammar: Grammar, syntax: Syntax): Promise<ReadFile> {
  const parse = await loadParser(grammar);
  const match = signalMatcher(syntax.signals);
  return (path, text) => {
    const file = new Reading(path, text, syntax.open ?? ['']);
    const facts = parse(syntax.prepare?.(text) ?? text, (root) => readTree(root, file, syntax, match));
    return facts ?? { ...blankFacts('not-parsed'), summary: headerComment(text, syntax.id) };
  };
}
