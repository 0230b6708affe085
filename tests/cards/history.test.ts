import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { git, makeRepo, makeStudy, tempDir } from '../helpers/repo.js';
import { indexOfStudy } from './support.js';

const BODY = 'export function run() {\n  return [1, 2, 3];\n}\n'.repeat(3);
const subjects = ({ history }) => ({
  added: history.added?.subject ?? null,
  latest: history.latest.map(({ subject }) => subject),
});

let repo: ReturnType<typeof makeRepo>;
beforeAll(() => {
  repo = makeRepo({ 'old.ts': BODY, 'busy.ts': '', 'again.ts': 'first();' });
  repo.commit(
    { 'old.ts': null, '新 name.ts': `${BODY}// Moved.\n`, 'again.ts': null },
    '重命名\n\nThe old name misled.\n',
  );
  repo.commit({ 'again.ts': 'export const second = 2;' }, 'Bring it back');
  for (let at = 1; at <= 6; at++) repo.commit({ 'busy.ts': `go(${at});` }, `Change ${at}`);
  const pin = repo.head;
  repo.commit({ 'busy.ts': 'later();' }, 'After the pin');
  repo.head = pin;
});

test('a card has the commit that added the file, across renames, and its latest changes up to the pin', async () => {
  const { card } = await indexOfStudy(makeStudy(repo, {}, { history: true }));
  expect(subjects(card('新 name.ts'))).toEqual({ added: 'Add files', latest: ['重命名', 'Add files'] });
  expect(card('新 name.ts').history?.latest[0]).toMatchObject({
    author: 'Test',
    body: 'The old name misled.',
    date: expect.stringMatching(/Z$/),
  });
  expect(subjects(card('again.ts'))).toEqual({ added: 'Bring it back', latest: ['Bring it back'] });
  expect(subjects(card('busy.ts'))).toEqual({
    added: 'Add files',
    latest: [6, 5, 4, 3, 2].map((at) => `Change ${at}`),
  });
});

test('history is read only when the study asks', async () => {
  expect((await indexOfStudy(makeStudy(repo))).card('busy.ts').history).toBeNull();
});

test('the commit at which a shallow clone ends is not said to add every file', async () => {
  const dir = tempDir();
  git(dir, 'clone', '--depth=3', pathToFileURL(repo.dir).href, '.');
  const { card } = await indexOfStudy(makeStudy({ dir, head: repo.head }, {}, { history: true }));
  expect(subjects(card('busy.ts'))).toEqual({ added: null, latest: ['Change 6'] });
});

test('a remote, which is fetched shallowly, gets its history when asked', async () => {
  const { card } = await indexOfStudy(
    makeStudy({ dir: pathToFileURL(repo.dir).href, head: repo.head }, {}, { history: true }),
  );
  expect(subjects(card('again.ts')).added).toBe('Bring it back');
});

test('a snapshot says that it has none', async () => {
  const { card, notes } = await indexOfStudy(makeStudy({ dir: repo.dir, head: 'snapshot' }, {}, { history: true }));
  expect([card('busy.ts').history, notes]).toEqual([null, [expect.stringContaining('A snapshot has no history')]]);
});
