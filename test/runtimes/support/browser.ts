import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { inject, onTestFinished } from 'vitest';
import { findOnPath } from './processes.js';

export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
};

export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: findOnPath('chromium', 'chromium-browser'),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-component-update',
        // Chromium does not start as root with its sandbox.
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
    }),
  Firefox: () =>
    puppeteer.launch({ browser: 'firefox', executablePath: findOnPath('firefox-esr', 'firefox') }),
};

/** Serves the test project until the test ends, with the installed package's files under /dist. Returns the origin. */
export async function serve(headers = {}) {
  const server = createServer(({ url }, response) => {
    const { pathname } = new URL(url, 'http://localhost');
    readFile(join(inject('project'), pathname.replace(/^\/dist\//, '/node_modules/thetaml/dist/'))).then(
      (body) => response.writeHead(200, { 'Content-Type': TYPES[extname(pathname)], ...headers }).end(body),
      () => response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** What the page puts in its <output>, and all that reached the console meanwhile. */
export async function visit(browser, url) {
  const page = await browser.newPage();
  const messages = [];
  page.on('console', (message) => messages.push(message.text()));
  page.on('pageerror', (error) => messages.push(String(error)));
  try {
    await page.goto(url);
    await page.waitForSelector('output:not(:empty)', { timeout: 60_000 });
    return { output: await page.$eval('output', ({ textContent }) => textContent), messages };
  } catch (cause) {
    throw new Error(`${url} gave no output. Its console: ${messages.join('\n')}`, { cause });
  } finally {
    await page.close();
  }
}
