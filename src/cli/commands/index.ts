import type { Command } from 'commander';
import { reportCommand, type StudyFlags, studyOptions } from '../options.js';
import { count, print, printJson } from '../print.js';

export function register(program: Command): void {
  reportCommand(program, 'index', 'make a card for every file in scope').action(async (flags: StudyFlags) => {
    const { openStudy } = await import('../../app/open-study.js');
    const { indexStudy } = await import('../../app/index-study.js');
    const index = await indexStudy(await openStudy(studyOptions(flags)));
    if (flags.json) return printJson(index);
    print(count(index.cards.length, 'card'));
  });
}
