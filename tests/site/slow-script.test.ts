import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { PATIENT, useBrowser } from '../helpers/browser.js';
import { RECORD, SOURCE } from '../records/fixture.js';
import { useSite } from './fixture.js';

const open = useBrowser();
const site = useSite(SOURCE, { 'lessons/01-gate.md': '# The gate\n', 'spot-checks/a.md': RECORD });
const GATE = 'file/src/gate.ts.html';

/** Opens a page, and holds its script back until `act` is done. */
async function beforeScript(route: string, act: (page: Page) => Promise<unknown>) {
  const { page } = await open(site.url, { colorScheme: 'light' });
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/assets/site.js', (request) => released.then(() => request.continue()));
  await page.goto(site.url + route, { waitUntil: 'commit' });
  await act(page);
  release();
  await page.waitForLoadState();
  return page;
}

test('a search typed before the script arrives is answered', async () => {
  const page = await beforeScript('', (page) => page.locator('search input').fill('resolveCall'));
  await expect.poll(() => page.locator('.results').innerText(), PATIENT).toMatch(/resolveCall.*src\/gate\.ts/s);
});

test('a button pressed before it acts once, however often it was pressed', async () => {
  const page = await beforeScript(GATE, async (page) => {
    await page.locator('button.theme').dblclick();
    await page.locator('[data-spot-check]').click();
  });
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  await expect.poll(() => page.locator('.editor').count(), PATIENT).toBe(1);
});

test('a line asked for before it is selected', async () => {
  const page = await beforeScript(GATE, (page) => page.locator('.go-to-line input').pressSequentially('5\n'));
  expect(page.url()).toBe(`${site.url}${GATE}#L5`);
});

test('a filter set before it stays, beside those of the URL', async () => {
  const page = await beforeScript('spot-checks/?state=open', async (page) => {
    await page.locator('[name=state]').click();
    await page.keyboard.press('Escape');
    await page.locator('[name=text]').fill('no such words');
  });
  expect(await page.locator('output').innerText()).toBe('0 of 1');
  await page.waitForURL(/\?state=open&text=no\+such\+words$/);
});

test('a lesson marked as read before it stays marked', async () => {
  const page = await beforeScript('lessons/01-gate.html', (page) => page.locator('[data-read]').check());
  await page.reload();
  expect(await page.locator('[data-read]').isChecked()).toBe(true);
});
