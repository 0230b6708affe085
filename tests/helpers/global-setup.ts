import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Compiles lib/, and gives the run a scratch folder and a cache of its own. */
export default function setup() {
  execFileSync(process.execPath, ['scripts/compile.js'], { stdio: 'inherit' });
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'source-study-test-')));
  process.env.SOURCE_STUDY_TEST_SCRATCH = scratch;
  process.env.SOURCE_STUDY_CACHE = join(scratch, 'cache');
  delete process.env.GITHUB_ACTIONS;
  // A blocking removal keeps vitest from seeing its last worker end.
  return () => rm(scratch, { recursive: true, force: true });
}
