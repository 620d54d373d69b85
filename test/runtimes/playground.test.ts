import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import * as thetaml from '../../dist/index.js';
import { BROWSERS, serve } from './support/browser.js';
import { REPOSITORY, run } from './support/processes.js';

describe('the page, from a plain file server', () => {
  let browser, page, messages;
  beforeAll(async () => void (browser = await BROWSERS.Chromium()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    await page.close();
    expect(messages).toEqual([]);
  });

  const textOf = (selector) => page.$eval(selector, ({ textContent }) => textContent);
  const until = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      { polling: 'mutation' },
      selector,
      text,
    );
  const settled = () => page.waitForSelector('#stage[aria-busy=false]');
  const chooseTask = (task) => page.$eval(`[name=task][value=${task}]`, (radio) => radio.click());
  const press = async (selector, ...keys) => {
    await page.focus(selector);
    for (const key of keys) await page.keyboard.press(key);
  };
  const drop = (name, text) =>
    page.evaluate(
      (name, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      name,
      text,
    );

  async function open(viewport = { width: 1280, height: 800 }) {
    page = await browser.newPage();
    messages = [];
    page.on('console', (message) => messages.push(message.text()));
    page.on('pageerror', (error) => messages.push(String(error)));
    await page.setViewport(viewport);
    await page.goto(`${await serve()}/examples/playground/index.html`);
    await until('#code', 'LogisticRegression');
  }

  const shown = () =>
    page.evaluate(() => {
      const [code, problem, ...scores] = ['code', 'problem', 'train-score', 'test-score'].map(
        (id) => document.getElementById(id).textContent,
      );
      return {
        code,
        problem,
        scores: scores.map((text) => parseFloat(text) / (text.endsWith('%') ? 100 : 1)),
      };
    });

  /** Runs the code that the page showed, and returns the lines that it printed. */
  async function inNode(reports, files = {}) {
    const folder = mkdtempSync(join(inject('project'), 'playground-'));
    const programs = Object.fromEntries(reports.map(({ code }, i) => [`${i}.js`, code]));
    const all = Object.keys(programs).map((name) => `await import('./${name}');\n`);
    for (const [name, text] of Object.entries({ ...files, ...programs, 'all.js': all.join('') }))
      writeFileSync(join(folder, name), text);
    return (await run([process.execPath, 'all.js'], folder)).stdout.trim().split('\n');
  }

  /** Engines differ in the last bit of Math.sin and its like, which a network's training magnifies. */
  function inBrowser(reports) {
    const programs = reports.map(({ code }) =>
      code.replace(
        /from 'thetaml\/?(\w*)'/g,
        (_, entry) => `from '${new URL(`/dist/${entry || 'index'}.js`, page.url())}'`,
      ),
    );
    // As text, since Vitest rewrites the imports of a function.
    return page.evaluate(`(async () => {
    const lines = [];
    console.warn = () => {};
    console.log = (...values) => lines.push(values.join(' '));
    for (const code of ${JSON.stringify(programs)})
      await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    return lines;
  })()`);
  }

  async function expectReproduced(reports, runAll = inNode) {
    const lines = await runAll(reports);
    // The page rounds to three places, and a tie may go either way.
    expect(reports.map(({ problem }) => problem).join('')).toBe('');
    expect(lines.map((line) => line.split(' ').map(Number))).toEqual(
      reports.map(({ scores }) => scores.map((score) => expect.closeTo(score, 2.9))),
    );
  }

  test('every model and data set is on offer, and the code shown gives the scores shown', async () => {
    await open();
    const reports = [];
    const offered = [];
    const valuesOf = (menu) => page.$$eval(`${menu} option`, (options) => options.map(({ value }) => value));
    for (const task of ['classify', 'regress', 'cluster']) {
      await chooseTask(task);
      const models = await valuesOf('#model');
      for (const model of models.toReversed()) {
        await page.select('#model', model);
        await until('#code', `new ${model}(`);
        reports.push(await shown());
      }
      offered.push(...models);
      if (task === 'cluster') continue;
      for (const source of (await valuesOf('#source')).slice(1, -1)) {
        await page.select('#source', source);
        await page.waitForFunction(
          (before) => document.getElementById('code').textContent !== before,
          { polling: 'mutation' },
          reports.at(-1).code,
        );
        reports.push(await shown());
      }
    }
    await expectReproduced(reports, inBrowser);

    // These take records, categories or another estimator's grid, not points in a plane.
    const unsuited = ['CaseBasedReasoner', 'CategoricalNB', 'GridSearchCV', 'Pipeline', 'RandomizedSearchCV'];
    const predictors = Object.keys(thetaml).filter((name) => 'predict' in (thetaml[name].prototype ?? {}));
    expect(offered).toEqual(expect.arrayContaining(predictors.filter((name) => !unsuited.includes(name))));
  });

  test('at phone width, by keyboard, the pictures follow a slider and points can be drawn', async () => {
    await open({ width: 360, height: 740 });
    const pictures = () =>
      page.$$eval('#main .borders, #cost .run', (paths) => paths.map((p) => p.outerHTML));
    await settled();
    const [curved, before] = [await shown(), await pictures()];
    await press('#options-polynomial', 'Home');
    await settled();
    expect((await shown()).scores[0]).toBeLessThan(curved.scores[0]);
    expect((await pictures()).map((path, i) => path === before[i])).toEqual([false, false]);
    expect(await textOf('#curve')).toContain('cross-validation');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    await press('#source', 'End');
    await until('#reading', 'Draw points');
    await press('#board', 'ArrowLeft', 'ArrowLeft', 'Enter', 'ArrowUp', 'Enter');
    await press('#pens :checked', 'ArrowRight');
    await press('#board', ...Array(6).fill('ArrowRight'), 'Enter', 'ArrowDown', 'Enter');
    await until('#test-count', '1 point');
    expect((await shown()).scores).toEqual([1, 1]);
    await expectReproduced([await shown()]);
    await press('#undo', 'Enter');
    await until('#test-count', '0 points');
  });

  test('gradient descent steps downhill from a click, and flies off at too high a rate', async () => {
    await open();
    await chooseTask('descend');
    await until('#reading', 'Step 0');
    const reports = [await shown()];
    await page.click('#board', { offset: { x: 500, y: 100 } });
    const costs = [];
    for (const step of [1, 2, 3]) {
      await page.click('#step');
      await until('#reading', `Step ${step}`);
      costs.push(parseFloat((await textOf('#reading')).split('J = ')[1]));
    }
    expect(costs[1]).toBeLessThan(costs[0]);
    expect(costs[2]).toBeLessThan(costs[1]);
    expect(await textOf('#code')).toMatch(/initial: \[2\.\d+, 1\.\d+\]/);
    await press('#options-scale', 'Space');
    await until('#code', 'StandardScaler');
    await expectReproduced([...reports, await shown()]);

    await press('#options-learningRate', 'End');
    await until('#warning', 'diverged with learningRate 3');
    expect(parseFloat((await textOf('#reading')).split('J = ')[1])).toBeGreaterThan(costs[0]);
  });

  test("a bad file shows the reader's message, and a good one is then fitted, its text staying text", async () => {
    await open();
    await drop('bad.csv', 'a,b\n1,2\n3,4,5\n6,7\n');
    await until('#file-problem', 'bad.csv');
    expect(await textOf('#file-problem')).toMatch(/line 3/i);

    const rows = Array.from(
      { length: 40 },
      (_, i) => `${i},${i === 7 ? '' : i % 5},${i < 20 ? '<b>no' : "it's"}`,
    );
    const text = ['<i>size</i>,age,kind', ...rows].join('\n');
    await drop('good.csv', text);
    await until('#code', 'good.csv');
    expect(await textOf('#file-problem')).toBe('');
    expect(await textOf('#main')).toContain('<i>size</i>');
    expect(await textOf('#pens')).toContain('<b>no');
    expect(await page.$('i, b')).toBeNull();
    await expectReproduced([await shown()], (reports) => inNode(reports, { 'good.csv': text }));

    // Thinning must keep both of two classes that alternate.
    const alternating = Array.from({ length: 10_000 }, (_, i) => `${i % 7},${(i % 2) * 9},k${i % 2}`);
    await drop('long.csv', ['a,b,c', ...alternating].join('\n'));
    await until('#code', 'long.csv');
    expect((await shown()).scores).toEqual([1, 1]);
    expect(Math.abs(parseInt(await textOf('#test-count')) - 1250)).toBeLessThan(5);
  });

  test('a long validation curve shows how far it has come', async () => {
    await open();
    const rows = Array.from({ length: 5000 }, (_, i) => `${i % 97},${i % 89},k${i % 26}`);
    await drop('many.csv', ['a,b,c', ...rows].join('\n'));
    await until('#code', 'many.csv');
    await page.waitForSelector('#curve + #slow:not([hidden]) #progress[value]');
    expect(await page.$eval('#progress', ({ value }) => value)).toBeLessThan(1);
    await page.keyboard.press('Escape');
    await settled();
  });

  test('a long fit can be cancelled, and the page goes on working', async () => {
    await open();
    await page.select('#model', 'MLPClassifier');
    for (const slider of ['#options-units', '#options-layers', '#options-maxIter', '#data-nSamples'])
      await press(slider, 'End');
    await page.waitForSelector('#progress[value]', { visible: true });
    await page.locator('#cancel').click();
    await settled();
    expect(await textOf('#warning')).toContain('Cancelled');
    await page.select('#model', 'GaussianNB');
    await until('#code', 'GaussianNB');
    expect(await textOf('#warning')).toBe('');
  });
});

test('the local server is on the loopback address, and serves only the playground and the library', async () => {
  const server = spawn(process.execPath, ['scripts/playground.js'], { cwd: REPOSITORY, env: { PORT: '0' } });
  onTestFinished(() => void server.kill());
  const [address] = /http:\/\/127\.0\.0\.1:\S+/.exec(String(await once(server.stdout, 'data')));
  const typeOf = async (path) => {
    const { ok, status, headers } = await fetch(new URL(path, address));
    return ok ? headers.get('Content-Type').split(';')[0] : status;
  };
  const paths = ['/', 'style.css', '../../dist/plot.js', '/package.json', '/scripts/build.js'];
  expect(await Promise.all(paths.map(typeOf))).toEqual([
    'text/html',
    'text/css',
    'text/javascript',
    404,
    404,
  ]);
});
