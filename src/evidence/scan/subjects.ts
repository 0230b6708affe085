import { baseName, compareText, folderOf, foldersAbove } from '../../core/paths.js';
import type { ScanSubject } from '../../core/scan.js';
import { resolveLink } from '../../git/links.js';
import type { ScanSource } from './source.js';

export interface Subject extends Pick<ScanSubject, 'kind' | 'path'> {
  files: string[];
}

/** What agent programs read as standing instructions, or run as hooks and servers. */
const INSTRUCTION_FILES = [
  /(?:^|\/)(?:AGENTS?|CLAUDE|GEMINI|QWEN|SOUL|\.?HERMES)(?:\.(?:local|override))?\.md$/i,
  /(?:^|\/)\.(?:cursorrules|windsurfrules|clinerules|goosehints|mcp\.json)$/i,
  /(?:^|\/)\.(?:clinerules|(?:cursor|windsurf|roo|continue|claude|gemini|opencode)\/(?:rules|commands?|agents?|hooks)|kiro\/steering)\//i,
  /(?:^|\/)\.(?:claude|gemini|cursor|codex)\/(?:settings(?:\.local)?\.json|mcp\.json|hooks\.json|config\.toml)$/i,
  /(?:^|\/)\.github\/(?:copilot-instructions\.md$|(?:instructions|prompts|agents)\/)/i,
];
const SKILL_PLACE = /(?:^|\/)skills(?:\/[^/]+)?$/;

/** Each skill folder and instruction file; with `everything`, also one subject for the files that are neither. */
export function findSubjects({ paths, links }: ScanSource, everything: boolean): Subject[] {
  const manifests = paths.filter((path) => baseName(path).toLowerCase() === 'skill.md');
  const skills = new Map(manifests.map((path): [string, string[]] => [folderOf(path), []]));
  const subjects: Subject[] = [];
  const others: string[] = [];
  for (const path of paths) {
    // A skill inside another is installed with it, so its files count for both.
    const owners = foldersAbove(path).flatMap((folder) => (skills.has(folder) ? [skills.get(folder)] : []));
    for (const files of owners) files?.push(path);
    if (owners.length > 0) continue;
    if (INSTRUCTION_FILES.some((pattern) => pattern.test(path))) {
      subjects.push({ kind: 'instructions', path, files: [path] });
    } else if (links.has(path) && SKILL_PLACE.test(path) && resolveLink(path, links) === null) {
      subjects.push({ kind: 'skill', path, files: [path] });
    } else if (everything) others.push(path);
  }
  for (const [folder, files] of skills) subjects.push({ kind: 'skill', path: folder || '.', files });
  if (others.length > 0) subjects.push({ kind: 'folder', path: '.', files: others });
  return subjects.sort((a, b) => compareText(a.path, b.path));
}
