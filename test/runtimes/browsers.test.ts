import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BROWSERS, ISOLATED, serve, visit } from './support/browser.js';
import { expectReport, FALLBACK, ONE_THREAD, THREADED } from './support/reports.js';

describe.each(Object.entries(BROWSERS))('%s', (_, launch) => {
  let browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());

  /** Under a policy, the browser's own notes about it are the only messages allowed. */
  async function expectPage(query, headers, way) {
    const { output, messages } = await visit(browser, `${await serve(headers)}/page.html?${query}`);
    const isExpected = (text) => 'Content-Security-Policy' in headers && /Content.Security.Policy/.test(text);
    expect(messages.filter((text) => !isExpected(text))).toEqual([]);
    expectReport(output, way);
  }

  describe.each([
    ['isolated, with threads', ISOLATED, THREADED],
    ['not isolated, on one thread', {}, ONE_THREAD],
  ])('%s', (_, headers, way) => {
    test('a plain module script runs', () => expectPage('', headers, way));

    test('it runs inside a Web Worker', () => expectPage('worker', headers, way));

    test('it loads from another origin, as from a CDN', async () => {
      await expectPage(`from=${await serve({ 'Access-Control-Allow-Origin': '*' })}`, headers, way);
    });
  });

  test.each([
    ['without wasm-unsafe-eval falls back to TypeScript', `default-src 'self'`, '', FALLBACK],
    [
      'without blob workers leaves the work to the caller',
      `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'`,
      'attempts=20',
      { ...THREADED, workersHelped: false },
    ],
    [
      'that allows both gives Wasm and threads',
      `default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:`,
      '',
      THREADED,
    ],
  ])('a CSP %s', (_, policy, query, way) =>
    expectPage(query, { ...ISOLATED, 'Content-Security-Policy': policy }, way),
  );

  test("the example page shows scikit-learn's R²", async () => {
    expect(await visit(browser, `${await serve()}/examples/browser.html`)).toEqual({
      output: 'R² 0.5177 on the wasm backend',
      messages: [],
    });
  });
});
