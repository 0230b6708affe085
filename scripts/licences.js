import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/**
 * A site carries other people's code in its scripts, so it carries their licences too.
 * @param {string} root
 * @param {string[]} bundled the paths of the bundled modules, from `root`
 * @returns {string}
 */
export function licences(root, bundled) {
  const packages = bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  // Pagefind's script and Shiki's grammars are copied into a site as they are.
  const folders = ['.', 'node_modules/pagefind', 'node_modules/@shikijs/langs', ...packages];
  const notices = folders.map((path) => {
    const folder = resolve(root, path);
    const { name, license } = JSON.parse(readFileSync(resolve(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder, { withFileTypes: true }).find(
      (entry) => entry.isFile() && /^licen[cs]e/i.test(entry.name),
    );
    return `${name} (${license})\n\n${file ? readFileSync(resolve(folder, file.name), 'utf8').trim() : ''}\n`;
  });
  return [...new Set(notices)].sort().join('\n---\n\n');
}
