import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deadLinks } from '../../scripts/dead-links.js';
import { build } from '../../src/index.js';
import { follow, useBrowser } from '../helpers/browser.js';
import { cli } from '../helpers/cli.js';
import { makeRepo, makeStudy, readFiles } from '../helpers/repo.js';
import { useSite } from './fixture.js';

const NAMES = [
  ...['a b.ts', 'a%20b.ts', '100%.ts', 'c#.ts', 'what?.ts', `"it's".ts`, '[[...x]].ts', '*.ts', '中文.ts', '.dot.ts'],
  ...['-rf.ts', '_app.ts', 'index.html', 'Boolean.ts', 'boolean.ts', '<img src=x onerror=alert(1)>.ts', ':(top)x.ts'],
  `${'长'.repeat(84)}.ts`,
];
const ENCODED = {
  'bom.ts': [Buffer.from('\ufeff// 注释\r\nexport const x = 1;\r\n'), '// 注释'],
  'utf16.ts': [Buffer.from('\ufeff// 注释\r\nexport const x = 1;\r\n', 'utf16le'), '// 注释'],
  'gbk.ts': [Buffer.from('// \xd6\xd0\xce\xc4\xd7\xa2\xca\xcd\nexport const x = 1;\n', 'latin1'), '// 中文注释'],
  'sjis.ts': [
    Buffer.from('// \x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\nexport const x = 1;\n', 'latin1'),
    '// こんにちは',
  ],
  'latin1.ts': [Buffer.from('// café crème\nexport const x = 1;\n', 'latin1'), '// café crème'],
  'replacement.ts': [Buffer.from('// \ufffd\nexport const x = 1;\n'), '// \ufffd'],
};

const open = useBrowser();
const site = useSite(
  {
    ...Object.fromEntries(NAMES.map((name, at) => [`(group) #1/${name}`, `// marker ${at};\n`])),
    ...Object.fromEntries(Object.entries(ENCODED).map(([name, [bytes]]) => [name, bytes])),
    'empty.ts': '',
    'broken.ts': 'export const fine = 1;\nfunction ( {\n',
    'minified.js': `const a = 1;\nvar b=[${'1,'.repeat(500_000)}];\n`,
    'bidi.ts': 'const role = "user\u202e\u200b";\n',
  },
  {},
);

test('a file of any name has a link that opens it', async () => {
  const { page, faults } = await open(`${site.url}folder/index.html`);
  await follow(page.getByRole('link', { name: '(group) #1/' }));
  const links = await page.locator('.listing a').evaluateAll((all) => all.map((link) => [link.textContent, link.href]));
  expect(links.map(([name]) => name).sort()).toEqual(NAMES.toSorted());
  for (const [name, href] of links) {
    await page.goto(href);
    expect(await page.locator('#L1').innerText()).toContain(`marker ${NAMES.indexOf(name)};`);
  }
  expect(faults).toEqual([]);
  expect(deadLinks(site.out).dead).toEqual([]);
});

test('every encoding is shown as its text, with right line numbers', async () => {
  const { page } = await open(site.url);
  for (const [name, [, text]] of Object.entries(ENCODED)) {
    await page.goto(`${site.url}file/${name}.html`);
    expect(await page.locator('.source code > span').allTextContents()).toEqual([`${text}\n`, 'export const x = 1;\n']);
    expect(await page.locator('.card a[href="#L2"]').count()).toBeGreaterThan(0);
  }
});

test('a card says what could not be read, and a very long line stays plain', async () => {
  const { page, faults } = await open(`${site.url}file/broken.ts.html`);
  expect(await page.locator('.card .notice').innerText()).toMatch(/L\d/);
  await page.goto(`${site.url}file/empty.ts.html`);
  expect(await page.locator('.card').innerText()).toContain('0 lines');
  await page.goto(`${site.url}file/minified.js.html`);
  await page.locator('#L1 .t-keyword').waitFor();
  expect(await page.locator('#L2').evaluate((line) => [line.childElementCount, line.textContent.length])).toEqual([
    0, 1_000_010,
  ]);
  expect(faults).toEqual([]);
});

test('bidirectional and zero-width characters are made visible', async () => {
  const { page } = await open(`${site.url}file/bidi.ts.html`);
  const marks = await page.locator('#L1 .invisible').all();
  expect(marks).toHaveLength(2);
  for (const mark of marks) expect((await mark.boundingBox()).width).toBeGreaterThan(10);
});

test('no page and no report shows a name with its invisible characters raw', async () => {
  const [folder, odd] = ['p\u202ekg', 'a\u202eb'];
  const repo = makeRepo({ 'main.js': `import './${folder}/${odd}.js';\n`, 'x\n   1. forged.js': '' });
  const files = {
    'package.json': JSON.stringify({ name: odd }),
    'README.md': '',
    'SKILL.md': 'eval(reply)\n',
    [`${odd}.bin`]: Buffer.alloc(9),
    [`${odd}.js`]: `const a\u200db = 1;\nexport { a\u200db, a\u200db as '${odd}' };\n`,
  };
  repo.commit(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])),
    `${odd}\n\n${odd}`,
  );
  const path = `${folder}/${odd}.js`;
  const lesson = `# Names\n\n<Card file="${path}" />\n\n<Source at="${path}#L1" />\n\n<Graph file="${path}" />\n`;
  const study = makeStudy(repo, { 'lessons/01-names.mdx': lesson }, { history: true });
  const pages = Object.entries(readFiles((await build({ study })).out)).filter(([route]) => route.endsWith('.html'));
  const shown = (bytes: string) =>
    Buffer.from(bytes, 'latin1')
      .toString()
      .replace(/ data-[\w-]+="[^"]*"/g, '');
  expect(
    pages.flatMap(
      ([route, bytes]) =>
        shown(bytes)
          .match(/.{0,40}(\u202e|\u200d)/g)
          ?.map((raw) => `${route}: ${raw}`) ?? [],
    ),
  ).toEqual([]);
  expect(Object.fromEntries(pages)['read-first.html']).toContain('a&lt;U+202E&gt;b.js');
  expect((await cli(['queue', '--study', study])).stdout).toContain('x<U+000A>   1. forged.js');
});

test('a symlink is listed with its reason, and never followed', async () => {
  const repo = makeRepo({ 'a.ts': '' });
  const outside = makeRepo({ 'secret.ts': 'export const outsideTheTree = 1;\n' });
  symlinkSync(join(outside.dir, 'secret.ts'), join(repo.dir, 'link.ts'));
  repo.commit();
  const files = readFiles((await build({ study: makeStudy(repo) })).out);
  expect(files['folder/index.html']).toMatch(/link\.ts<\/a> <small>symlink/i);
  expect(Object.keys(files).filter((route) => /outsideTheTree/i.test(files[route]))).toEqual([]);
});
