import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/source-study.js', import.meta.url));

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

/** Starts the real CLI. `output` grows as it prints, and `done` resolves when it has ended. */
export function startCli(args: string[], { cwd, env }: CliOptions = {}) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const done = new Promise<number | null>((resolve) => child.on('close', resolve)).then((code) => ({
    code,
    ...output,
    json: () => JSON.parse(output.stdout),
  }));
  return { child, output, done };
}

export function cli(args: string[], options?: CliOptions) {
  return startCli(args, options).done;
}
