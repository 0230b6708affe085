import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../helpers/repo.js';
import { check, sharedRepo } from './support.js';

const CLEAN =
  '---\ntitle: T\n---\n- [fact a] `send` [x](source:src/client.ts#L3-L6)\n- [inference b from a] y\n- [runtime] z\n';

test.each<[string, string | Buffer]>([
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['a heading for front matter', CLEAN.replace(/^---\n.*\n---/, '# T')],
  ['a blank line before the front matter', `\n${CLEAN}`],
  ['capitals', CLEAN.replace('fact', 'Fact').replace('from', 'FROM').replace('source', 'Source')],
  ['star bullets', CLEAN.replaceAll('\n- ', '\n* ')],
  ['numbers', CLEAN.replaceAll('\n- ', '\n1. ')],
  ['pasted bullets', CLEAN.replaceAll('\n- ', '\n•\u00a0')],
  ['bold labels', CLEAN.replace(/- (\[.*?\])/g, '- **$1**')],
  ['italic labels', CLEAN.replace(/- (\[.*?\])/g, '- _$1_')],
  [
    'the long names',
    CLEAN.replace('fact', 'Source fact').replace('inference', '设计推论').replace('runtime', 'runtime claim'),
  ],
  ['full-width letters', CLEAN.replace('fact', 'ｆａｃｔ').replace('#L3-L6', '＃Ｌ３～Ｌ６')],
  ['premises joined by a word', CLEAN.replace('from a', '依据 a 和 lessons/a/a')],
  ['escaped labels', CLEAN.replace(/- \[(.*?)\]/g, '- \\[$1\\]')],
  ['colons after labels', CLEAN.replace(/- (\[.*?\])/g, '- $1:')],
  [
    'full-width marks',
    CLEAN.replaceAll('[', '【').replaceAll(']', '】').replace('(', '（').replace(')', '）').replace(/: |:/g, '：'),
  ],
  [
    'Chinese labels',
    CLEAN.replace('fact ', '事实').replace('inference b from ', '推论 b 依据').replace('runtime', '运行时'),
  ],
  ['a short range', CLEAN.replace('L6', '6')],
  ['a dot and backslashes', CLEAN.replace('src/', '.\\src\\')],
  ['a reference link', `${CLEAN.replace(/\((.*)\)/, '[r]')}\n[r]: source:src/client.ts#L3-L6\n`],
  ['a link title', CLEAN.replace('L6', 'L6 "the code"')],
])('a lesson with %s reads as the clean one', async (_, text) => {
  const { problems, claims, lessons } = await check({ 'lessons/a.md': text });
  expect(problems).toEqual([]);
  expect(lessons[0].title).toBe('T');
  expect(claims).toMatchObject([
    {
      id: 'lessons/a/a',
      state: 'anchored',
      text: 'send x',
      anchors: [{ span: { path: 'src/client.ts', lines: [3, 6] } }],
    },
    { id: 'lessons/a/b', state: 'supported', text: 'y', premises: ['lessons/a/a'] },
    { kind: 'runtime', text: 'z' },
  ]);
});

test.each([
  ['source:src/a b/说明 (1).txt', 'src/a b/说明 (1).txt'],
  ['<source:src/a b/说明 (1).txt#L1>', 'src/a b/说明 (1).txt'],
  ['source:src/a%20b/%E8%AF%B4%E6%98%8E%20%281%29.txt', 'src/a b/说明 (1).txt'],
  ['source:src/a%20b#c.txt#L1', 'src/a%20b#c.txt'],
  ['source:src\\_private.txt', 'src/_private.txt'],
  ['source:src/\\_private.txt', 'src/_private.txt'],
  ['source:/src/client.ts#Queue::push()', 'src/client.ts'],
])('%s names its file', async (target, path) => {
  expect((await check(`- [fact] [x](${target})`)).claims).toMatchObject([{ state: 'anchored', anchors: [{ path }] }]);
});

test.each([
  ['- [fcat] x', 'invalid-label', 'Did you mean `fact`'],
  ['- [infrence from a] x', 'invalid-label', 'Did you mean `inference`'],
  ['- [推断 依据 a] x', 'invalid-label', 'Did you mean `推论`'],
  ['- [事实重试] x [a](source:README.md)', 'invalid-label', 'write `事实 重试`'],
  ['- [推论两次依据a] x', 'invalid-label', 'write `推论 两次`'],
  ['- [inference form a] x', 'invalid-label', 'Did you mean `from`'],
  ['- [runtime two words] x', 'invalid-label', '`two-words`'],
  ['- [claim] x [a](source:README.md)', 'invalid-label', '`claim` is not a kind'],
  ['[fact] x', 'claim-outside-list', 'list item'],
  ['- **[fact] x**', 'claim-outside-list', 'starts with its label'],
  ['| a |\n|-|\n| [fact] x |', 'claim-outside-list', 'list item'],
  ['## [runtime] x', 'claim-outside-list', 'list item'],
  ['- [fact a x [a](source:README.md)', 'invalid-label', 'between `[` and `]`'],
  ['- (fact) x [a](source:README.md)', 'invalid-label', 'between `[` and `]`'],
  ['- [fact] <code>x</code> [a](source:README.md)', 'html-mention', 'backticks'],
  ['See source:src/client.ts#L1.', 'invalid-anchor', '[text](source:PATH)'],
  ['<a href="source:README.md">x</a>', 'invalid-anchor', '[text](source:PATH)'],
  ['[a](source:src/client.ts#L1,L3)', 'invalid-range', 'a link for each range'],
  ['-[fact] x', 'claim-outside-list', 'list item'],
  ['- [runtime a] x\n- [runtime a] y', 'duplicate-claim', 'line 1'],
  ['---\ntitel: x\n---\n', 'unknown-key', 'Did you mean `title`'],
  ['---\nformat: 2\n---\n', 'invalid-value', 'Upgrade'],
  ['---\ntitle: x\n', 'front-matter-unclosed', 'never ends'],
])('%j is never ignored', async (text, rule, message) => {
  expect((await check(text)).problems).toMatchObject([{ rule, message: expect.stringContaining(message) }]);
});

test('ordinary brackets, tasks and generics in .md are text', async () => {
  const text =
    '- [note] x\n- [ ] y\n- [fact](https://example.org)\n- [1] z\n- (runtime) open-source:a.b, source: c.d\n\nPromise<void> {a}\n';
  expect(await check(text)).toMatchObject({ problems: [], claims: [] });
});

test.each(['js', 'javascript', ' js', 'coffee'])('front matter in `%s` is refused and never run', async (language) => {
  const witness = join(tempDir(), 'ran');
  const code = `{ title: require('fs').writeFileSync(${JSON.stringify(witness)}, '') }`;
  expect((await check(`---${language}\n${code}\n---\n`)).rules).toEqual(['front-matter-language']);
  expect(existsSync(witness)).toBe(false);
});

describe('a permalink', () => {
  const upstream = 'git@github.com:acme/client.git';

  test('to the pin is an anchor, bare or linked; one to another repository is a link', async () => {
    const url = `https://github.com/Acme/client/blob/${sharedRepo().head}/src/client.ts?plain=1#L3-L6`;
    const { states } = await check(
      `- [fact] \`send\` [x](${url})\n- [事实] 见 ${url}。完\n- [fact] [x](${url.replace('client', 'client2')})`,
      { upstream },
    );
    expect(states).toEqual(['anchored', 'anchored', 'broken']);
  });

  test.each(['1'.repeat(40), 'main'])('to %s names both commits', async (revision) => {
    const { rules, messages } = await check(`[x](https://github.com/acme/client/blob/${revision}/README.md)`, {
      upstream,
    });
    expect(rules).toEqual(['permalink-commit']);
    expect(messages).toContain(revision);
    expect(messages).toContain(sharedRepo().head);
  });
});

test.each(['- 【运行时环境】Node 20', '- [事实上] 不是', '- 【推论过程', '【运行时环境】Node 20', '## 【事实核查】'])(
  '%s is ordinary text',
  async (text) => {
    expect(await check(text)).toMatchObject({ claims: [], problems: [] });
  },
);
