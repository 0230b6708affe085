import { basename } from 'node:path';
import { packageGraph } from '../../cards/package-graph.js';
import type { Card, CardIndex } from '../../core/card.js';
import { groupBy } from '../../core/collections.js';
import { type ForgeSite, forgeSite, webUrl } from '../../core/forge.js';
import { isLicenceFile, licenceName } from '../../core/licence.js';
import { caseClashes } from '../../core/routes.js';
import type { ScanFinding, ScanReport } from '../../core/scan.js';
import { localPath } from '../../git/open.js';
import { indexStudy } from '../index-study.js';
import type { Study } from '../open-study.js';
import { scanStudy } from '../scan.js';
import { upstreamUrl } from '../upstream-url.js';
import { type Folder, foldersOf } from './folders.js';
import { packageMap } from './graphs.js';
import type { Link, PackageMap } from './view.js';

/** The part of a site that comes from the pinned commit alone. It is slow to make, and editing a lesson leaves it as it is. */
export interface SiteBasis {
  holdsSource: boolean;
  index: CardIndex;
  cards: Map<string, Card>;
  folders: Map<string, Folder>;
  clashes: string[];
  packages: PackageMap;
  scan: ScanReport;
  scanByFile: Map<string, ScanFinding[]>;
  /** Never a path of this machine. */
  upstream: Link;
  forge: ForgeSite | null;
  date: string | null;
  licences: { name: string | null; path: string }[];
}

/** Paths, names and line numbers are facts about the upstream. Its sentences are its own. */
function withoutItsWords(index: CardIndex, scan: ScanReport): [CardIndex, ScanReport] {
  const cards = index.cards.map((card) => ({
    ...card,
    summary: null,
    summaryLine: null,
    testCases: [],
    history: null,
  }));
  const subjects = scan.subjects.map((subject) => ({
    ...subject,
    findings: subject.findings.map((finding) => ({ ...finding, excerpt: '' })),
  }));
  return [
    { ...index, cards },
    { ...scan, subjects },
  ];
}

export async function siteBasis(study: Study, source = study.config.source): Promise<SiteBasis> {
  const { tree, config } = study;
  const paths = tree.entries.map(({ path }) => path);
  const [wholeIndex, wholeScan, url, date, licenceTexts] = await Promise.all([
    indexStudy(study),
    scanStudy(study),
    upstreamUrl(study),
    study.isSnapshot ? null : study.repository.date(tree.commit),
    tree.texts(paths.filter(isLicenceFile)),
  ]);
  const holdsSource = source === 'embed';
  const [index, scan] = holdsSource ? [wholeIndex, wholeScan] : withoutItsWords(wholeIndex, wholeScan);
  const forge = url ? forgeSite(url, config.forge) : null;
  if (!holdsSource && !forge)
    study.progress.note(
      'The upstream is on no known forge, so the site will show no way to the source. Set `forge` in study.yaml.',
    );
  const web = url && webUrl(url);
  const localName = config.title ?? basename(localPath(config.upstream, study.dir));
  return {
    holdsSource,
    index,
    cards: new Map(index.cards.map((card) => [card.path, card])),
    folders: foldersOf(index),
    clashes: caseClashes(paths),
    packages: packageMap(packageGraph(index.cards)),
    scan,
    scanByFile: groupBy(
      scan.subjects.flatMap(({ findings }) => findings),
      ({ file }) => file,
    ),
    upstream: { text: web ? web.replace(/^https?:\/\//, '') : localName, target: web },
    forge,
    date,
    licences: [...licenceTexts].map(([path, text]) => ({ name: licenceName(text), path })),
  };
}
