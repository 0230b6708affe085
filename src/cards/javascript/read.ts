import type { Comment } from 'oxc-parser';
import { lineFinder } from '../../core/lines.js';
import { languageOf } from '../detect.js';
import type { FileFacts } from '../language.js';
import { headerComment, summarise } from '../summary.js';
import { embeddedScripts } from './embedded.js';
import { readExports } from './exports.js';
import { readImports } from './imports.js';
import type { LineAt } from './nodes.js';
import { type Dialect, parseScript } from './parse.js';
import { entryStatement, onlyDeed } from './shape.js';
import { readSignals } from './signals.js';
import { readSymbols } from './symbols.js';
import { readTestCases } from './test-cases.js';
import { survey } from './walk.js';

const FILE_TAG = /^\*[\s\S]*?@(file|fileoverview|module|packageDocumentation)\b/i;

function dialectOf(path: string, language: string): Dialect {
  if (/\.d(\.\w+)?\.[cm]?ts$/i.test(path)) return 'dts';
  return language === 'typescript' ? 'ts' : language === 'tsx' ? 'tsx' : 'jsx';
}

/** A comment that says it is about the file counts wherever it stands. */
function taggedComment(comments: Comment[], lineAt: LineAt): FileFacts['summary'] {
  const comment = comments.find(({ type, value }) => type === 'Block' && FILE_TAG.test(value));
  return comment ? summarise(comment.value, lineAt(comment.start)) : null;
}

/** The facts of a JavaScript or TypeScript file, or of the scripts in a Vue, Svelte or Astro file. */
export function readScript(path: string, text: string): FileFacts {
  const language = languageOf(path, text);
  const embedded = /^(vue|svelte|astro)$/.test(language) ? embeddedScripts(text, language) : null;
  const code = embedded?.code ?? text;
  const lineAt = lineFinder(text);
  const { program, comments, errorAt } = parseScript(code, embedded?.dialect ?? dialectOf(path, language));
  const found = survey(program);
  const sources = embedded?.sources.map(({ specifier, offset }) => ({ specifier, line: lineAt(offset), names: [] }));
  const imports = [...(sources ?? []), ...readImports(program, found, lineAt)];
  const entry = entryStatement(program, code);
  const markupAt = found.firstJsx?.start ?? embedded?.markupAt ?? -1;
  return {
    parse:
      errorAt === null
        ? { status: 'parsed', line: null }
        : { status: 'partial', line: lineAt(Math.min(errorAt, text.length - 1)) },
    summary:
      (embedded && headerComment(text, language)) ??
      headerComment(code, 'typescript') ??
      taggedComment(comments, lineAt),
    symbols: readSymbols(program, lineAt),
    ...readExports(program, lineAt),
    imports,
    signals: readSignals(code, found, lineAt),
    testCases: /\b[xf]?(it|test|specify)[(.]/.test(code) ? readTestCases(code, found.calls, lineAt) : [],
    entryLine: entry ? lineAt(entry.start) : null,
    only: errorAt === null && !embedded ? onlyDeed(program, imports.length > 0) : null,
    markupLine: markupAt === -1 ? undefined : lineAt(markupAt),
  };
}
