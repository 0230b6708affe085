import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { visit } from 'unist-util-visit';
import type { StudyDocument } from '../../core/document.js';
import { LIMITS } from '../../core/limits.js';
import { extensionOf } from '../../core/paths.js';
import { sha256 } from '../../disk/hash.js';

const IMAGES = new Set(['png', 'jpg', 'jpeg', 'gif', 'webp', 'avif']);

/** The study's own files that its documents show or link to. */
export interface Attachments {
  /** From a file of the study to its route, or to a `data:` URL. */
  targets: Map<string, string>;
  contents: Map<string, Buffer>;
}

/** A study may come from a stranger, so a link that leads out of it is not followed. */
async function readInside(dir: string, file: string): Promise<Buffer | null> {
  const path = join(await realpath(dir), file);
  if (file.split('/').some((name) => name.startsWith('.')) || (await realpath(path).catch(() => null)) !== path)
    return null;
  const info = await stat(path);
  return info.isFile() && info.size <= LIMITS.importBytes ? readFile(path) : null;
}

export async function readAttachments(dir: string, documents: readonly StudyDocument[]): Promise<Attachments> {
  const pages = new Set(documents.map(({ file }) => file));
  const files = new Set<string>();
  for (const { tree, claims } of documents) {
    visit(tree, ({ data }) => void (data?.studyFile && files.add(data.studyFile.file)));
    for (const evidence of claims.flatMap((claim) => claim.evidence)) {
      if (evidence.kind === 'reported' && evidence.attachment.text === null) files.add(evidence.attachment.file);
    }
  }
  const attachments: Attachments = { targets: new Map(), contents: new Map() };
  for (const file of files) {
    // study.yaml may hold a path of this machine, or a URL with a token.
    const content = pages.has(file) || file === 'study.yaml' ? null : await readInside(dir, file);
    if (content === null) continue;
    const extension = extensionOf(file);
    // As a file of the site, an SVG or HTML file could run scripts there. As image data or plain text it cannot.
    if (extension === 'svg') attachments.targets.set(file, `data:image/svg+xml;base64,${content.toString('base64')}`);
    else {
      const route = `attachments/${sha256(content).slice(0, 20)}.${IMAGES.has(extension) || extension === 'pdf' ? extension : 'txt'}`;
      attachments.targets.set(file, route);
      attachments.contents.set(route, content);
    }
  }
  return attachments;
}
