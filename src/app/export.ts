import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { STUDY_INPUTS } from '../core/config.js';
import { UserError } from '../core/errors.js';
import type { Lang } from '../core/lang.js';
import { extensionOf } from '../core/paths.js';
import type { Problem } from '../core/problem.js';
import { writeAtomic } from '../disk/write.js';
import { toCsv } from './export/csv.js';
import { exportData } from './export/data.js';
import { toReport } from './export/report.js';
import { exportSarif } from './findings/sarif.js';
import type { Study } from './open-study.js';

export type ExportFormat = 'markdown' | 'csv' | 'json' | 'sarif';

export interface ExportOptions {
  /** Default: what the name of `out` says, else `markdown`. */
  format?: ExportFormat;
  /** A file to write. */
  out?: string;
  /** Of the report. Default: the study's. */
  lang?: Lang;
}

export interface Exported {
  text: string;
  /** The errors of `verify`. A broken claim is exported as broken, and a file that cannot be read is left out. */
  problems: Problem[];
}

const EXTENSIONS: Record<string, ExportFormat> = {
  md: 'markdown',
  txt: 'markdown',
  csv: 'csv',
  json: 'json',
  sarif: 'sarif',
};

function formatOf(out = 'report.md'): ExportFormat {
  const extension = extensionOf(basename(out).replace(/(?<=\.sarif)\.json$/i, ''));
  if (Object.hasOwn(EXTENSIONS, extension)) return EXTENSIONS[extension] as ExportFormat;
  throw new UserError(
    `The name ${out} does not say which format to write.`,
    'End it in .md, .csv, .json or .sarif, or pass --format.',
  );
}

/** Through any symlinks, as far as it exists. */
function realPlace(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
  }
}

/** The study's records, checklists and findings as one file. SARIF holds the findings alone. */
export async function exportStudy(study: Study, options: ExportOptions = {}): Promise<Exported> {
  const { out, format = formatOf(out), lang = study.config.lang } = options;
  const [top = ''] = out === undefined ? [] : relative(realPlace(study.dir), realPlace(resolve(out))).split(sep);
  if (STUDY_INPUTS.includes(top.toLowerCase()))
    throw new UserError(`${out} would become a part of the study, or replace one.`, 'Choose another place for --out.');
  const exported: Exported = { text: '', problems: [] };
  if (format === 'sarif') exported.text = await exportSarif(study);
  else {
    const { data, problems } = await exportData(study);
    exported.problems = problems.filter(({ severity }) => severity === 'error');
    if (format === 'json') exported.text = `${JSON.stringify(data, null, 2)}\n`;
    else exported.text = format === 'csv' ? toCsv(data) : toReport(data, lang);
  }
  if (out !== undefined) await writeAtomic(out, exported.text);
  return exported;
}
