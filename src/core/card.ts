import type { Localised } from './lang.js';
import type { LineRange } from './lines.js';

export const INDEX_FORMAT = 1;

export interface CardSymbol {
  /** Members as `Class.method`. */
  name: string;
  kind: string;
  /** Without the leading doc comment; with decorators and `export`. */
  lines: LineRange;
}

/** A name that an import binds, and where it is defined once re-exports are followed. */
export interface ImportedName {
  /** As the other file exports it: `default`, `*` or a name. */
  name: string;
  local: string;
  definition: { path: string; line: number } | null;
}

export interface CardImport {
  specifier: string;
  line: number;
  /** Where a statement that spans lines starts, when `line` is that of its specifier. */
  firstLine?: number;
  /** The tracked file, or null. An import that reaches several files has one entry for each. */
  path: string | null;
  /** `unresolved`: it seems to mean this repository, but no tracked file matches. */
  status: 'internal' | 'external' | 'unresolved';
  names: ImportedName[];
}

export type SignalKind = 'process' | 'env' | 'network' | 'file-write' | 'eval' | 'emits' | 'handles' | 'invisible';

export interface Signal {
  kind: SignalKind;
  line: number;
  /** The call, variable, event or code point, as the source names it. */
  detail: string | null;
}

export interface ParseResult {
  /** Lists are complete only for `parsed` and `empty`. */
  status: 'parsed' | 'partial' | 'not-parsed' | 'empty';
  /** For `partial`, the first syntax error. */
  line: number | null;
}

/** Why an inference was drawn, with the line that shows it, if one does. */
export interface Reason {
  text: Localised;
  line: number | null;
}

export interface CommitNote {
  commit: string;
  author: string;
  /** ISO 8601, UTC. */
  date: string;
  subject: string;
  body: string;
}

export type Role =
  | 'entry'
  | 'module'
  | 'component'
  | 'barrel'
  | 'types'
  | 'config'
  | 'script'
  | 'style'
  | 'markup'
  | 'schema'
  | 'test'
  | 'test-support'
  | 'example'
  | 'generated'
  | 'vendored'
  | 'empty'
  | 'unknown';

export type BoundaryKind = 'approval' | 'guard' | 'sandbox' | 'redaction' | 'protocol';
export type TestBasis = 'imports' | 'indirect' | 'name';

export interface Card {
  path: string;
  /** Also the name of its Shiki grammar, where there is one. */
  language: string;
  lines: number;
  bytes: number;
  encoding: string;
  parse: ParseResult;
  /** The source's own words, or null. */
  summary: string | null;
  summaryLine: number | null;
  /** `default` included; `export *` not expanded. */
  exports: string[];
  symbols: CardSymbol[];
  imports: CardImport[];
  importedBy: string[];
  /** For each export that is imported by name, who does so, through barrels, in the order of the queue. */
  exportUsers: { name: string; paths: string[] }[];
  /** Nearest first. */
  tests: { path: string; basis: TestBasis }[];
  testCases: { title: string; line: number }[];
  signals: Signal[];
  package: { name: string; manifest: string } | null;
  readme: string | null;
  /** Null unless the study asks for history. `added` is null when the clone is too shallow to tell. */
  history: { added: CommitNote | null; latest: CommitNote[] } | null;

  // The rest is inferred.
  role: Role;
  /** `roleReason` in English. */
  roleEvidence: string;
  roleReason: Reason;
  boundaries: { kind: BoundaryKind; reason: Reason }[];
  /** `title` is the name of an area that has none. */
  areas: { name: string; title: string; reason: Reason }[];
  /** This file's symbols, in the order to read them. */
  readingOrder: { name: string; reason: Reason }[];
  nextHops: { path: string; reason: Reason }[];
  /** Place in the queue, from 1. */
  rank: number;
  rankReasons: Reason[];
}

export type SkipReason =
  | 'out-of-scope'
  | 'excluded'
  | 'symlink'
  | 'submodule'
  | 'lfs-pointer'
  | 'binary'
  | 'too-large'
  | 'too-deep'
  | 'missing';

export interface Skipped {
  path: string;
  reason: SkipReason;
}

/** `cards` and `skipped` together are every entry of the tree, each in path order. */
export interface CardIndex {
  format: number;
  commit: string;
  cards: Card[];
  /** How many imports deep `tests` is complete; null when it is at every depth. Deeper files get their nearest test. */
  testDepth: number | null;
  skipped: Skipped[];
}
