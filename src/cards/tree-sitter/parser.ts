import type { Node } from 'web-tree-sitter';
import { packagePath } from '../../disk/places.js';
import type { Grammar } from '../language.js';

/** Calls `use` with the root of the text's syntax tree, which is freed afterwards. Null when the parser gave up. */
export type Parse = <T>(text: string, use: (root: Node) => T) => T | null;

const CHUNK = 1024;

// Work is counted, not timed, so that a file gives the same card on every machine. Ordinary code needs under a
// tenth of each allowance. A step is a hundred parser operations; recovering from errors makes steps far dearer.
const allowedSteps = (length: number): number => 2000 + length / 8;
const allowedReads = (length: number): number => 2000 + (length / CHUNK) * 200;

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;

async function loadRuntime(): Promise<typeof import('web-tree-sitter')> {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init();
  return treeSitter;
}

export async function loadParser(grammar: Grammar): Promise<Parse> {
  runtime ??= loadRuntime();
  const { Language, Parser } = await runtime;
  const language = await Language.load(packagePath('lib/grammars', grammar.wasm));
  const parser = new Parser().setLanguage(language);

  return (text, use) => {
    let steps = allowedSteps(text.length);
    let reads = allowedReads(text.length);
    let parsing = true;
    // The tree goes on reading its nodes' text through this function once it is parsed.
    const read = (index: number): string => {
      if (!parsing) return text.slice(index);
      return --reads < 0 ? '' : text.slice(index, index + CHUNK);
    };
    const tree = parser.parse(read, null, { progressCallback: () => --steps < 0 || reads < 0 });
    parsing = false;
    // Otherwise the next file would be parsed as the rest of one that was given up.
    parser.reset();
    try {
      return tree && reads >= 0 ? use(tree.rootNode) : null;
    } finally {
      tree?.delete();
    }
  };
}
