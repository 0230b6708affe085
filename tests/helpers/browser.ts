import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import sirv from 'sirv';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { type CliOptions, startCli } from './cli.js';

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
/** For `expect.poll`, whose own second is too short for a busy machine. */
export const PATIENT = { timeout: 30_000 };

/** Call once at the top of a test file. The result opens a page in a new profile, which the test's end closes. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
    onTestFinished(() => context.close());
    const requests: string[] = [];
    /** Script errors, dialogs, and requests to other hosts. A healthy page has none. */
    const faults: string[] = [];
    context.on('request', (request) => requests.push(request.url()));
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('dialog', (dialog) => dialog.type() === 'alert' && faults.push(`alert: ${dialog.message()}`));
    await context.route(/^https?:\/\/(?!127\.0\.0\.1[:/])/, (route) => {
      faults.push(`request: ${route.request().url()}`);
      return route.abort();
    });
    const page = await context.newPage();
    await page.goto(url);
    return { page, context, requests, faults };
  };
}

/** Clicks a link to another page. A bare click returns while that page is still arriving, and before its script runs. */
export async function follow(link: Locator) {
  await Promise.all([link.page().waitForEvent('load'), link.click()]);
}

const PIECES = 20;
const PAUSE_MS = Number(process.env.SOURCE_STUDY_TEST_PAUSE_MS ?? 0);

/** Delivers the answer as a slow line would, so that a test that reads a page too early fails on any machine. */
function sendInPieces(response: ServerResponse) {
  const [write, end] = [response.write.bind(response), response.end.bind(response)];
  const chunks: Buffer[] = [];
  response.write = (chunk) => chunks.push(chunk) > 0;
  response.end = () => {
    const body = Buffer.concat(chunks);
    const size = Math.ceil(body.length / PIECES);
    void (async () => {
      for (let at = 0; at < body.length; at += size) {
        await sleep(PAUSE_MS);
        write(body.subarray(at, at + size));
      }
      end();
    })();
    return response;
  };
}

/** Serves a built site under `base`, as a static host would. */
export async function hostFolder(dir: string, base = '/') {
  const files = sirv(dir, { dev: true, extensions: ['html'] });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    if (PAUSE_MS > 0) sendInPieces(response);
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Runs a command that serves, on a free port, until the test ends. */
export async function startServing(args: string[], options?: CliOptions) {
  const { child, output, done } = startCli([...args, '--port', '0'], options);
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on(
      'data',
      () => /Serving \S+\n/.test(output.stdout) && resolve(/Serving (\S+)/.exec(output.stdout)?.[1] ?? ''),
    );
    done.then(({ stderr }) => reject(new Error(stderr)));
  });
  return { url, output };
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Each violation as `rule: element`. */
export async function axeViolations(page: Page) {
  await page.evaluate(AXE);
  return page.evaluate<string[]>(
    `axe.run().then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => id + ': ' + html.slice(0, 160))))`,
  );
}

/** Whether the page is wider than its window. */
export function overflows(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}
