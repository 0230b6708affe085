// What a reader waits for, in Chromium with an empty cache, from a host on loopback.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { launchChromium } from '../chromium.js';

/**
 * @template Result
 * @param {string} site
 * @param {(page: import('playwright-core').Page, url: string) => Promise<Result>} visit
 */
async function inBrowser(site, visit) {
  const server = createServer(sirv(site, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
    // A reader's browser has started already.
    await page.goto(`http://127.0.0.1:${port}/index.html`, { waitUntil: 'networkidle' });
    return await visit(page, `http://127.0.0.1:${port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * Opens a file's page at a line.
 * @param {string} site
 * @param {string} route
 * @param {number} line
 * @returns {Promise<{ seconds: number, colourSeconds: number, shift: number }>}
 */
export function openAtLine(site, route, line) {
  return inBrowser(site, async (page, url) => {
    await page.addInitScript((id) => {
      const watch = () => {
        const { top = -1 } = document.getElementById(id)?.getBoundingClientRect() ?? {};
        // This runs before the frame is painted, and the timer after.
        if (top >= 0 && top < innerHeight) setTimeout(() => performance.mark('text'));
        if (document.querySelector(`#${id} [class^=t-], #${id} ~ * [class^=t-]`))
          setTimeout(() => performance.mark('colour'));
        else requestAnimationFrame(watch);
      };
      watch();
    }, `L${line}`);
    await page.goto(`${url}${route}#L${line}`);
    await page.waitForFunction(() => performance.getEntriesByName('colour').length > 0);
    return page.evaluate(() => {
      const secondsTo = (/** @type {string} */ mark) =>
        (performance.getEntriesByName(mark)[0]?.startTime ?? NaN) / 1000;
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: 'layout-shift', buffered: true });
      const shift = observer.takeRecords().reduce((sum, entry) => sum + entry.toJSON().value, 0);
      return { seconds: secondsTo('text'), colourSeconds: secondsTo('colour'), shift };
    });
  });
}

/**
 * From entering the query until every group of results is shown.
 * @param {string} site
 * @param {string} query
 * @returns {Promise<{ seconds: number, kilobytes: number }>} with what was fetched, gzipped as hosts send it
 */
export function firstSearch(site, query) {
  return inBrowser(site, async (page, url) => {
    /** @type {string[]} */
    const routes = [];
    page.context().on('request', (request) => routes.push(request.url().slice(url.length).replace(/\?.*/, '')));
    const seconds = await page.evaluate(async (text) => {
      const input = /** @type {HTMLInputElement} */ (document.querySelector('search input'));
      const start = performance.now();
      input.focus();
      input.value = text;
      input.dispatchEvent(new Event('input'));
      while (!document.querySelector('.results[aria-busy=false]')) await new Promise(requestAnimationFrame);
      if (!document.querySelector('a[role=option]')) throw new Error(`${text} was not found.`);
      return (performance.now() - start) / 1000;
    }, query);
    const bytes = routes.reduce((sum, route) => sum + gzipSync(readFileSync(join(site, route))).length, 0);
    return { seconds, kilobytes: bytes / 1000 };
  });
}
