import picomatch from 'picomatch';
import type { StudyConfig } from '../core/config.js';
import { cleanPath, folderOf, isUnder } from '../core/paths.js';
import { isCode, languageOf, UNKNOWN_LANGUAGE } from './detect.js';

export type ScopeConfig = Pick<StudyConfig, 'folder' | 'include' | 'exclude'>;
/** `if-script`: in scope only if its content starts with a shebang. */
export type Placement = 'in' | 'if-script' | 'out-of-scope' | 'excluded';
export type PathMatcher = (path: string) => boolean;

/** Every file of a tree and every folder above one. */
export function placesOf(paths: Iterable<string>): Set<string> {
  const places = new Set<string>();
  for (const path of paths) for (let place = path; !places.has(place); place = folderOf(place)) places.add(place);
  return places;
}

/**
 * A glob as someone typed it. Leading segments that exist in the tree are literal, so `app/[id]/(shop)/**` needs no
 * escapes. A folder stands for all that is in it, and a glob with no slash matches at any depth.
 */
export function globMatcher(typed: string, places: ReadonlySet<string>): PathMatcher {
  const segments = cleanPath(typed.includes('/') ? typed.replace(/\\(?=[[\]()])/g, '') : typed).split('/');
  let literal = 0;
  while (literal < segments.length && places.has(segments.slice(0, literal + 1).join('/'))) literal++;
  const base = segments.slice(0, literal).join('/');
  const rest = segments.slice(literal).join('/');
  if (rest === '') return (path) => isUnder(path, base);
  const glob = !/[\\/]/.test(typed) && rest.includes('*') ? `**/${rest}` : rest;
  const options = { dot: true, nonegate: true, windows: false };
  const matches = picomatch(glob.endsWith('*') || /\.[^/]*$/.test(glob) ? glob : [glob, `${glob}/**`], options);
  return base === '' ? (path) => matches(path) : (path) => isUnder(path, base) && matches(path.slice(base.length + 1));
}

/** Which of a tree's `paths` get a card. `exclude` wins, and `!glob` under `include` is an exclusion. */
export function scopeMatcher(config: ScopeConfig, paths: Iterable<string>): (path: string) => Placement {
  const places = placesOf(paths);
  const negated = (glob: string): boolean => glob.startsWith('!') && !glob.startsWith('!(') && !places.has(glob);
  const compile = (glob: string): PathMatcher => globMatcher(negated(glob) ? glob.slice(1) : glob, places);
  const include = config.include.filter((glob) => !negated(glob)).map(compile);
  const exclude = [...config.exclude.filter((glob) => !negated(glob)), ...config.include.filter(negated)].map(compile);
  const spared = config.exclude.filter(negated).map(compile);
  return (path) => {
    const matches = (matcher: PathMatcher): boolean => matcher(path);
    if (!isUnder(path, config.folder)) return 'out-of-scope';
    if (exclude.some(matches) && !spared.some(matches)) return 'excluded';
    if (include.length > 0) return include.some(matches) ? 'in' : 'out-of-scope';
    const language = languageOf(path);
    if (language === UNKNOWN_LANGUAGE) return 'if-script';
    return isCode(language) ? 'in' : 'out-of-scope';
  };
}
