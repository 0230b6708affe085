import type { Command } from 'commander';
import { studyCommand } from '../options.js';
import { serveAndReport, withServeFlags } from '../site-flags.js';

export function register(program: Command): void {
  withServeFlags(studyCommand(program, 'serve', 'serve the site on loopback, and follow edits')).action(serveAndReport);
}
