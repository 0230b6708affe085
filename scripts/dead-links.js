// `node scripts/dead-links.js SITE`: lists every link of a built site that leads to no file, or to no id in it.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const ORIGIN = 'https://site.invalid';

/**
 * @param {string} dir
 * @returns {{ checked: number, dead: string[] }}
 */
export function deadLinks(dir) {
  const routes = new Set(
    readdirSync(dir, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll(sep, '/')),
  );
  /** @type {Map<string, Set<string>>} */
  const ids = new Map();
  /** @type {[string, URL][]} */
  const links = [];
  // The page for a missing address has no fixed place, so its links start from the base.
  for (const route of [...routes].filter((path) => path.endsWith('.html') && path !== '404.html')) {
    const html = readFileSync(join(dir, route), 'utf8');
    ids.set(route, new Set([...html.matchAll(/<\w[^<>]*? id="([^"]*)"/g)].map(([, id = '']) => id)));
    for (const [, href = ''] of html.matchAll(/<\w[^<>]*? (?:href|src|data-grammar)="([^"]*)"/g))
      links.push([route, new URL(href.replaceAll('&amp;', '&'), `${ORIGIN}/base/${route}`)]);
  }
  const internal = links.filter(([, url]) => url.origin === ORIGIN);
  const dead = internal.filter(([, { pathname, hash }]) => {
    const route = decodeURIComponent(pathname).replace(/^\/base\//, '');
    const wanted = /^#L\d+-L\d+$/.test(hash) ? hash.slice(1).split('-') : [decodeURIComponent(hash.slice(1))];
    return !routes.has(route) || wanted.some((id) => id !== '' && !ids.get(route)?.has(id));
  });
  return { checked: internal.length, dead: dead.map(([route, url]) => `${route}: ${url.pathname}${url.hash}`) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { checked, dead } = deadLinks(process.argv[2] ?? 'dist');
  console.log([...dead, `${checked} links, ${dead.length} dead`].join('\n'));
  process.exitCode = dead.length > 0 ? 1 : 0;
}
