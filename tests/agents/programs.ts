import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { tempDir } from '../helpers/repo.js';

const VERSIONS = { '@openai/codex': '0.177.3', 'opencode-ai': '1.19.5' };
const FOLDER = join(tmpdir(), `source-study-agents-${userInfo().uid}-${Object.values(VERSIONS).join('-')}`);
const BIN = join(FOLDER, 'node_modules/.bin');

/** Installs both programs from npm, once for all runs. */
export function installPrograms() {
  const done = join(FOLDER, 'installed');
  if (existsSync(done)) return;
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  // opencode's install script picks the binary for this machine.
  const manifest = { private: true, dependencies: VERSIONS, allowScripts: { 'opencode-ai': true } };
  writeFileSync(join(FOLDER, 'package.json'), JSON.stringify(manifest));
  execFileSync('npm', ['install', '--prefix', FOLDER, '--no-audit', '--no-fund'], { stdio: 'pipe' });
  writeFileSync(done, '');
}

/** An environment with an empty home, in which nothing of the tester's own is set. `proxy` gets all but loopback. */
export function bareEnvironment(proxy: string) {
  return {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    PATH: `${BIN}${delimiter}${process.env.PATH}`,
    HOME: tempDir(),
    SOURCE_STUDY_CACHE: process.env.SOURCE_STUDY_CACHE,
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    NO_PROXY: '127.0.0.1',
    npm_config_offline: 'true',
  };
}
