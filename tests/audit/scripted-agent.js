// An agent for the `command` adapter. It notes each call beside its script, then follows the first step that matches.

import { spawn } from 'node:child_process';
import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const script = process.argv[2];
const { env } = process;
const call = {
  task: env.SOURCE_STUDY_TASK,
  worker: env.SOURCE_STUDY_WORKER,
  round: Number(env.SOURCE_STUDY_ROUND),
  attempt: Number(env.SOURCE_STUDY_ATTEMPT),
};
const matches = (step) =>
  Object.entries(call).every(([key, value]) => (step[key] ?? (key === 'task' ? 'review' : value)) === value);
const step = JSON.parse(readFileSync(script, 'utf8')).find(matches) ?? {};

const files = readdirSync('.', { recursive: true, withFileTypes: true })
  .filter((entry) => !entry.isDirectory())
  .map((entry) => `${entry.parentPath}/${entry.name}`.replace(/^\.\//, ''));
const child = step.child && spawn('sleep', ['600'], { stdio: 'ignore' });
child?.unref();
const seen = {
  pids: [process.pid, child?.pid].filter(Boolean),
  prompt: readFileSync(0, 'utf8'),
  schema: JSON.parse(readFileSync(env.SOURCE_STUDY_SCHEMA, 'utf8')),
  files: Object.fromEntries(files.map((path) => [path, readFileSync(path, 'utf8')])),
  writable: ['.', ...files].filter((path) => statSync(path).mode & 0o222),
  cwd: process.cwd(),
  env,
};
appendFileSync(`${script}.calls`, `${JSON.stringify({ ...call, ...seen })}\n`);

for (const [path, text] of Object.entries(step.overwrite ?? {})) {
  chmodSync(path, 0o644);
  writeFileSync(path, text);
}
await sleep(step.waitMs ?? 0);
const nothing = call.task === 'merge' ? { join: [] } : { findings: [] };
process.stdout.write(
  step.print ?? JSON.stringify(step.answer ?? (step.findings ? { findings: step.findings } : nothing)),
);
process.stderr.write(step.complain ?? '');
process.exitCode = step.exit ?? 0;
