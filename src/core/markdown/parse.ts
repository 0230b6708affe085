import type { Nodes, Parents, Root } from 'mdast';
import { type CompileContext, fromMarkdown, type Options, type Token } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { parseLabel } from '../claims/label.js';
import { type Extent, extentOf } from './source-text.js';

/** More syntax than GFM: that of MDX. */
export type Syntax = Pick<Options, 'extensions' | 'mdastExtensions'>;

export interface ParsedMarkdown {
  tree: Root;
  /** Where each link's, image's and definition's target is written. */
  targets: Map<object, Extent>;
}

/** Every node in document order, with its parent and depth. No recursion, as depth is checked with it. */
export function* descendants(root: Nodes): Generator<[Nodes, Parents | null, number]> {
  const stack: [Nodes, Parents | null, number][] = [[root, null, 0]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    yield next;
    const [node, , depth] = next;
    if ('children' in node) for (const child of node.children.toReversed()) stack.push([child, node, depth + 1]);
  }
}

function parseOnce(markdown: string, syntax: Syntax): ParsedMarkdown {
  const targets = new Map<object, Extent>();
  function noteTarget(this: CompileContext, { start, end }: Token): undefined {
    const wrap = markdown[start.offset] === '<' ? 1 : 0;
    targets.set(this.stack.at(-1) ?? this, [start.offset + wrap, end.offset - wrap]);
  }
  const tree = fromMarkdown(markdown, {
    extensions: [gfm(), cjkFriendlyExtension(), ...(syntax.extensions ?? [])],
    mdastExtensions: [
      // Without its transform, which makes links that have no position.
      gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
      { enter: { resourceDestination: noteTarget, definitionDestination: noteTarget } },
      ...(syntax.mdastExtensions ?? []),
    ],
  });
  return { tree, targets };
}

const TYPED_ANCHOR =
  /[[【]([^[\]【】\n]{0,500})[\]】][(（]((?:source|absent)[:：](?:[^()（）\n]|\([^()\n]*\)){0,1000})[)）]/gi;
const TYPED_ITEM = /^([ \t\u00a0\u3000]*)([-*+•－＊]|\d+\.)([ \t\u00a0\u3000]+)([[【［][^\n]*)/gm;

/**
 * Turns what an author meant as an anchor or a claim, but Markdown would not read as one, into what it does.
 * Every character keeps its offset.
 */
function mend(markdown: string, isCode: (offset: number) => boolean): string {
  return markdown
    .replace(TYPED_ANCHOR, (typed, text: string, target: string, at: number) => {
      if (isCode(at)) return typed;
      const [, path = '', title = ''] = /^(.*?)( ["'].*| *)$/.exec(target) ?? [];
      return `[${text}](${path.replaceAll(' ', '_')}${title})`;
    })
    .replace(TYPED_ITEM, (typed, indent: string, bullet: string, gap: string, rest: string, at: number) => {
      const reading = parseLabel(rest);
      if (isCode(at) || !(reading?.label || /^.[\sxXｘＸ!！－-][\]】］]/.test(rest))) return typed;
      const plain = (space: string): string => space.replace(/[^\t]/g, ' ');
      // `[fact]: word` would be a link definition, and `[fact](aside)` a link.
      const item = reading?.label ? rest.replace(/^\[([^\]]*)\](?=[:(])/, '【$1】') : rest;
      return `${plain(indent)}${bullet.replace(/[•－＊]/, '-')}${plain(gap)}${item}`;
    });
}

/** Parses Markdown as people type it. Throws where `syntax` does. */
export function parseMarkdown(markdown: string, syntax: Syntax = {}): ParsedMarkdown {
  const parsed = parseOnce(markdown, syntax);
  if (mend(markdown, () => false) === markdown) return parsed;
  const code = new Uint8Array(markdown.length);
  for (const [node] of descendants(parsed.tree)) {
    if (node.type === 'code' || node.type === 'inlineCode') code.fill(1, ...extentOf(node));
  }
  const mended = mend(markdown, (offset) => code[offset] === 1);
  return mended === markdown ? parsed : parseOnce(mended, syntax);
}
