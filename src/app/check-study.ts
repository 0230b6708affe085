import type { CheckedStudy } from '../core/document.js';
import { webUrl } from '../core/forge.js';
import { compareText } from '../core/paths.js';
import type { Problem } from '../core/problem.js';
import { readEvidence } from '../evidence/records/read.js';
import { LocalClone } from '../git/local.js';
import { type CheckOptions, type Inspection, type InspectOptions, inspect } from '../study/check/inspect.js';
import type { Study } from './open-study.js';
import { ownTemplates, templateSlips } from './records/templates.js';

export type { CheckOptions };

/** Where a permalink to the upstream may point: its URL, or the one that a local clone came from. */
async function sitesOf({ config, repository }: Study): Promise<string[]> {
  const origin = repository instanceof LocalClone ? await repository.origin() : null;
  return [config.upstream, repository.name, origin ?? ''].flatMap((address) => webUrl(address) ?? []);
}

export async function inspectStudy(study: Study, options?: InspectOptions): Promise<Inspection> {
  const { dir, config, tree, isSnapshot, configLine } = study;
  const [runs, sites, { problems }] = await Promise.all([
    readEvidence(dir, config.probes, tree, isSnapshot, configLine),
    sitesOf(study),
    ownTemplates(dir, config.lang),
  ]);
  const inspection = await inspect({ ...study, ...runs, sites, problems: [...runs.problems, ...problems] }, options);
  inspection.checked.problems.push(...templateSlips(dir, inspection.documents));
  inspection.checked.problems.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return inspection;
}

/** Checks every lesson, record and checklist against the pin. It never writes to the study. */
export async function checkStudy(study: Study, options?: CheckOptions): Promise<CheckedStudy> {
  return (await inspectStudy(study, options)).checked;
}

/** An error that only says something is stale. `verify` fails on it; a site shows it. */
export function isStaleness({ rule }: Problem): boolean {
  return rule.startsWith('stale-');
}
