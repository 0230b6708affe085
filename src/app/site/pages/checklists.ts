import type { Checklist } from '../../../core/document.js';
import type { SiteData } from '../data.js';
import { documentProse } from '../prose/document.js';
import type { ChecklistLink, ChecklistPage, ChecklistsPage } from '../view.js';

function checklistLink(checklist: Checklist, data: SiteData): ChecklistLink {
  const counts = { pass: 0, fail: 0, 'not-applicable': 0, open: 0 };
  for (const { status } of checklist.items) counts[status]++;
  return { checklist, target: data.documents.route(checklist), counts };
}

export function checklistsPage(data: SiteData): ChecklistsPage {
  return { kind: 'checklists', filled: data.checked.checklists.map((checklist) => checklistLink(checklist, data)) };
}

export async function checklistPage(checklist: Checklist, data: SiteData, route: string): Promise<ChecklistPage> {
  const { prose } = await documentProse(checklist.tree, { data, route, lang: data.lang, file: checklist.file });
  return { kind: 'checklist', ...checklistLink(checklist, data), prose };
}
