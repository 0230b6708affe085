import { readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { cli } from '../helpers/cli.js';
import { git, tempDir, writeFiles } from '../helpers/repo.js';
import { SHELL, SOURCES, SQL, setUp } from './setting.js';

afterEach(() => void vi.unstubAllEnvs());

const filesGiven = (prompt: string) => [...prompt.matchAll(/^- ``(.*?)``/gm)].map(([, path]) => path).sort();

test('a repository needs no study: the output folder becomes one, and the repository is untouched', async () => {
  const { repo, run, out } = setUp([{ findings: [SHELL] }]);
  const target = pathToFileURL(repo.dir).href;
  expect(await run({ target, maxRounds: 1 })).toMatchObject({ commit: repo.head, study: out });
  const pinned = repo.head;
  repo.commit({ 'src/run.js': '' });
  expect(await run({ target, resume: true, maxRounds: 2 })).toMatchObject({ commit: pinned, findings: { length: 1 } });
  expect(await run({ resume: true, study: tempDir() })).toMatchObject({ converged: true });
  await expect(run({ target: tempDir(), resume: true })).rejects.toThrow(`is for ${target}`);
  expect((await cli(['findings', 'accept', 'F-001', '--study', out])).code).toBe(0);
  expect(git(repo.dir, 'status', '--porcelain')).toBe('');
});

test('a subfolder is the scope and the root of the globs; the rest is context', async () => {
  const findings = [
    { ...SHELL, locations: ['run.js:4', 'vendor/pad.js:1'] },
    { ...SHELL, locations: ['vendor/pad.js:1'], quote: 'eval' },
    SQL,
  ];
  const { repo, run, agent } = setUp([{ findings }], {
    ...SOURCES,
    'src/deep/a.js': 'a();\n',
    'src/deep/a.css': 'a {}\n',
    'deep/b.js': '',
  });
  const result = await run({ target: join(repo.dir, 'src'), include: ['*.js'], exclude: ['store.js'], maxRounds: 1 });
  expect(filesGiven(agent.calls()[0].prompt)).toEqual(['src/deep/a.js', 'src/run.js']);
  expect(result.findings).toMatchObject([{ locations: ['src/run.js:4', 'vendor/pad.js:1'] }]);
  expect(result.rounds[0]?.rejections.map(({ rule }) => rule)).toEqual(['scope', 'scope']);
});

test("flags beat AuditHound's variables, which beat the study's scope, and exclude wins", async () => {
  const { run, agent } = setUp([], SOURCES, { include: ['vendor/**'] });
  const scope = async (options = {}) => {
    await run({ outputDir: undefined, maxRounds: 1, ...options });
    return filesGiven(agent.calls().at(-1).prompt);
  };
  expect(await scope()).toEqual(['vendor/pad.js']);
  vi.stubEnv('AUDITHOUND_INCLUDE_GLOBS', '["src/**"]');
  vi.stubEnv('AUDITHOUND_EXCLUDE_GLOBS', '["src/store.js"]');
  expect(await scope()).toEqual(['src/run.js']);
  expect(await scope({ include: ['README.md', 'src/store.js'] })).toEqual(['README.md']);
  vi.stubEnv('AUDITHOUND_EXCLUDE_GLOBS', 'src/**');
  await expect(scope()).rejects.toThrow('AUDITHOUND_EXCLUDE_GLOBS is not a JSON array');
});

test('a plain folder is reviewed as it was when the run began', async () => {
  const { run, agent } = setUp([{ findings: [SHELL] }]);
  const target = writeFiles(tempDir(), { ...SOURCES, 'manifest.json': '{"name":"a web app"}' });
  const inside = { target, study: target, outputDir: undefined };
  const { commit } = await run({ ...inside, maxRounds: 1 });
  expect((await run({ ...inside, maxRounds: 1 })).commit).toBe(commit);
  writeFileSync(join(target, 'src/run.js'), 'changed\n');
  expect(await run({ ...inside, resume: true })).toMatchObject({ commit, converged: true, findings: { length: 1 } });
  expect(agent.calls().at(-1).files['src/run.js']).toBe(SOURCES['src/run.js']);
});

test('an EVMbench case is named by its folder or manifest, and target_root is tried beside it, then from here', async () => {
  const vault = 'contract Vault {\n  function take() public { msg.sender.call{value: 1}(""); }\n}\n';
  const { agent, run } = setUp([
    { findings: [{ ...SHELL, locations: ['src/Vault.sol:2'], quote: 'msg.sender.call' }] },
  ]);
  const manifest = (root: string) => JSON.stringify({ target_root: root, audit_id: '../2024-01 vault' });
  const cwd = writeFiles(tempDir(), {
    'one/manifest.json': manifest('code'),
    'one/code/src/Vault.sol': vault,
    'code/Other.sol': '',
    'two/manifest.json': `\ufeff${manifest('one/code')}`,
    'three/manifest.json': manifest('gone'),
    'four/manifest.json': '{"audit_id": "x"}',
  });
  for (const target of ['one', 'two/manifest.json']) {
    const result = (
      await cli(['audit', target, '--agent-command', agent.command, '--max-rounds', '1', '--json'], { cwd })
    ).json();
    expect(result.findings).toMatchObject([{ locations: ['src/Vault.sol:2'] }]);
    expect([dirname(result.outputDir), basename(result.outputDir)]).toEqual([
      join(cwd, 'audits'),
      expect.stringContaining('2024-01-vault_'),
    ]);
  }
  expect(readdirSync(join(cwd, 'one/code'))).toEqual(['src']);
  await expect(run({ target: join(cwd, 'three') })).rejects.toThrow('`target_root` of');
  await expect(run({ target: join(cwd, 'four') })).rejects.toThrow('`target_root`');
  await expect(run({ target: join(cwd, 'five') })).rejects.toThrow('does not exist');
});
