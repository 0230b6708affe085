import { resolve } from 'node:path';
import { DEFAULT_TRUST, type ScanReport, type TrustTier } from '../core/scan.js';
import { cachedScan } from '../evidence/scan/cache.js';
import { examine, scanReport } from '../evidence/scan/report.js';
import { folderSource, treeSource } from '../evidence/scan/source.js';
import type { Study } from './open-study.js';

/** Scans the skill folders and agent instruction files of the pinned commit, in scope or not. */
export async function scanStudy({ tree }: Study, trust: TrustTier = DEFAULT_TRUST): Promise<ScanReport> {
  const examined = await cachedScan(tree, async () => examine(await treeSource(tree), false));
  return scanReport(examined, tree.commit, trust);
}

/** Scans every file of one folder on the disk. It needs no study. */
export async function scanFolder(folder: string, trust: TrustTier = DEFAULT_TRUST): Promise<ScanReport> {
  return scanReport(await examine(folderSource(resolve(folder)), true), null, trust);
}
