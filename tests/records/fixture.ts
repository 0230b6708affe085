import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { build } from '../../src/index.js';
import { hostFolder } from '../helpers/browser.js';
import { tempDir } from '../helpers/repo.js';

export const SOURCE = {
  'README.md': '# Gate\n',
  'src/gate.ts': `import { deny } from './policy.js';

export class Gate {
  resolveCall(name: string) {
    if (process.env.GATE_OPEN) return 'allow';
    return deny(name);
  }
}
`,
  'src/policy.ts': `export function deny(name: string) {\n  return 'deny ' + name;\n}\n`,
  'src/gate.test.ts': `import { Gate } from './gate.js';\nnew Gate().resolveCall('x');\n`,
};

export const RECORD = `---
file: src/gate.ts
by: Reader
origin: human
card: refine
next: [src/policy.ts]
---

It decides, and is no mere module.

- [fact opens] \`GATE_OPEN\` lets every call through. [gate](source:#L5)
- [inference from opens] One variable ends the policy.
- [runtime] Nobody sets it in production.
`;

/** Builds the study and hosts it under a base, until the test ends. */
export async function publish(study: string) {
  const { out } = await build({ study });
  const { url, close } = await hostFolder(out, '/some/base/');
  onTestFinished(() => void close());
  return url;
}

const NUMBER = { position: { x: 34, y: 8 } };

export async function selectLines(page: Page, from: number, to = from) {
  await page.locator(`#L${from}`).click(NUMBER);
  if (to !== from) await page.locator(`#L${to}`).click({ ...NUMBER, modifiers: ['Shift'] });
}

export async function tapLines(page: Page, ...lines: number[]) {
  for (const line of lines) await page.locator(`#L${line}`).tap(NUMBER);
}

export async function download(page: Page, label = 'Download') {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: label, exact: true }).click(),
  ]);
  const path = join(tempDir(), saved.suggestedFilename());
  await saved.saveAs(path);
  return { path, text: readFileSync(path, 'utf8') };
}

export const box = (page: Page, label: string) => page.getByRole('textbox', { name: label, exact: true });
export const press = (page: Page, label: string) => page.getByRole('button', { name: label, exact: true }).click();

export async function openForm(page: Page) {
  await press(page, 'Spot-check this file');
  await page.locator('.editor').waitFor();
}
