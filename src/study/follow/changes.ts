import type { SourceFile } from '../../core/claims/resolve-anchor.js';
import { baseName } from '../../core/paths.js';
import { diffTrees, guessRenames, type TreeDiff } from '../../git/diff.js';
import type { Sources } from '../sources.js';
import { isTrivial, occurrences } from './locate.js';

/** Of the lines that a file shares with git's guess, at least this share must be in no rival. */
const DISTINCTIVE_SHARE = 0.25;
const MOST_NAMESAKES = 100;

/** What happened to the files between two commits. */
export class Changes {
  readonly diff: TreeDiff;
  private renameMap: Promise<Map<string, string>> | undefined;

  constructor(
    readonly before: Sources,
    readonly after: Sources,
  ) {
    this.diff = diffTrees(before.tree, after.tree);
  }

  /** The renames that the files' text bears out. */
  renames(): Promise<Map<string, string>> {
    this.renameMap ??= this.findRenames();
    return this.renameMap;
  }

  /** The path that a file has now, or null when it is gone. */
  async successor(path: string): Promise<string | null> {
    return this.after.tree.entry(path) ? path : ((await this.renames()).get(path) ?? null);
  }

  /** The files that hold `span` more often than they did, but for the successor of `origin`. */
  async newHolders(span: readonly string[], origin: string): Promise<SourceFile[]> {
    const touched = [...this.diff.added, ...this.diff.changed];
    await this.after.load(touched);
    const copies = (file: SourceFile | null): number => (file ? occurrences(file.lines, span).length : 0);
    const successor = await this.successor(origin);
    const formerly = new Map([...(await this.renames())].map(([from, to]) => [to, from]));
    const holders: SourceFile[] = [];
    for (const file of touched.flatMap((path) => (path === successor ? [] : (this.after.file(path) ?? [])))) {
      const now = copies(file);
      if (now > 0 && now > copies(await this.before.read(formerly.get(file.path) ?? file.path))) holders.push(file);
    }
    return holders;
  }

  /** Other files of the same name, which is where boilerplate recurs. */
  async namesakes(path: string): Promise<SourceFile[]> {
    const paths = this.namesakePaths(path);
    await this.after.load(paths);
    return paths.flatMap((other) => this.after.file(other) ?? []);
  }

  private namesakePaths(path: string): string[] {
    const ending = `/${baseName(path)}`;
    return this.after.paths.filter((other) => other !== path && `/${other}`.endsWith(ending)).slice(0, MOST_NAMESAKES);
  }

  private async findRenames(): Promise<Map<string, string>> {
    const { before, after } = this;
    const { added, removed } = this.diff;
    const renames = new Map<string, string>();
    if (removed.length === 0 || added.length === 0) return renames;
    await Promise.all([before.load(removed), after.load(added)]);

    // The same content, whatever its line endings, in one removed and one added file.
    const byContent = (sources: Sources, paths: string[]): Map<string, string[]> => {
      const groups = new Map<string, string[]>();
      for (const path of paths) {
        const content = sources.file(path)?.lines.join('\n') ?? sources.tree.entry(path)?.id ?? '';
        groups.set(content, [...(groups.get(content) ?? []), path]);
      }
      return groups;
    };
    const arrivals = byContent(after, added);
    for (const [content, [from, ...twins]] of byContent(before, removed)) {
      const [to, ...rivals] = arrivals.get(content) ?? [];
      if (from && to && twins.length + rivals.length === 0) renames.set(from, to);
    }

    const taken = new Set(renames.values());
    const guesses = [...(await guessRenames(before.tree, after.tree))].filter(
      ([from, to]) => !renames.has(from) && !taken.has(to),
    );
    const namesakes = new Map(guesses.map(([from]) => [from, this.namesakePaths(from)]));
    await after.load([...namesakes.values()].flat());
    const linesOf = new Map<string, Set<string>>();
    const has = (path: string, line: string): boolean => {
      if (!linesOf.has(path)) linesOf.set(path, new Set(after.file(path)?.lines));
      return linesOf.get(path)?.has(line) === true;
    };
    for (const [from, to] of guesses) {
      const rivals = [...(namesakes.get(from) ?? []), ...added].filter((path) => path !== to && !taken.has(path));
      const shared = [...new Set(before.file(from)?.lines)].filter((line) => !isTrivial([line]) && has(to, line));
      const distinctive = shared.filter((line) => !rivals.some((rival) => has(rival, line)));
      if (distinctive.length > 0 && distinctive.length >= shared.length * DISTINCTIVE_SHARE) renames.set(from, to);
    }
    return renames;
  }
}
