import { type Card, type CardIndex, INDEX_FORMAT } from '../core/card.js';
import type { StudyConfig } from '../core/config.js';
import type { Progress } from '../core/progress.js';
import type { Tree } from '../git/tree.js';
import { linkFiles } from './graph/link.js';
import { BlobCache } from './reading/cache.js';
import { readScope } from './reading/read-scope.js';
import type { ScopeConfig } from './scope.js';

export type IndexConfig = ScopeConfig & Pick<StudyConfig, 'areas' | 'history'>;

/** A card for every file in scope, and a reason for every other entry. */
export async function indexTree(tree: Tree, config: IndexConfig, progress: Progress): Promise<CardIndex> {
  const cache = await BlobCache.open(tree);
  const { files, skipped } = await readScope(tree, config, cache, progress);
  const [graph] = await Promise.all([linkFiles(tree, files), cache.save()]);
  const cards = [...graph.values()].map(
    ({ path, language, lines, bytes, encoding, facts, links, usedBy }, at): Card => ({
      path,
      language,
      lines,
      bytes,
      encoding,
      parse: facts.parse,
      summary: facts.summary?.text ?? null,
      summaryLine: facts.summary?.line ?? null,
      exports: facts.exports,
      symbols: facts.symbols,
      imports: links.map(({ fact, path, status, names }) => ({
        specifier: fact.specifier,
        line: fact.line,
        path,
        status,
        names: names.map((name) => ({ ...name, definition: null })),
      })),
      importedBy: usedBy.map((user) => user.path),
      exportUsers: [],
      tests: [],
      testCases: facts.testCases,
      signals: facts.signals,
      package: null,
      readme: null,
      history: null,
      role: 'unknown',
      roleEvidence: 'No role was inferred.',
      roleReason: { text: { en: 'No role was inferred.', zh: '未推断角色。' }, line: null },
      boundaries: [],
      areas: [],
      readingOrder: [],
      nextHops: [],
      rank: at + 1,
      rankReasons: [],
    }),
  );
  return { format: INDEX_FORMAT, commit: tree.commit, cards, skipped };
}
