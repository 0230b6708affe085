import { readFile } from 'node:fs/promises';
import { readFindingsFile } from '../../audit/findings/file.js';
import { sarifLog } from '../../audit/findings/sarif.js';
import { webUrl } from '../../core/forge.js';
import { packagePath } from '../../disk/places.js';
import type { Study } from '../open-study.js';

/** The study's findings as the text of a SARIF 2.1.0 file. */
export async function exportSarif({ dir, tree, config }: Study): Promise<string> {
  const { version } = JSON.parse(await readFile(packagePath('package.json'), 'utf8')) as { version: string };
  const context = { version, pin: tree.commit, repositoryUrl: webUrl(config.upstream) };
  return `${JSON.stringify(sarifLog(await readFindingsFile(dir), context), null, 2)}\n`;
}
