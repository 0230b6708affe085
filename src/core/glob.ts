import picomatch from 'picomatch';
import { cleanPath, folderOf, isUnder } from './paths.js';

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
