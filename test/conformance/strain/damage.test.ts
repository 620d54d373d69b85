// Saved models with random damage: each is refused, or opens as a model that answers, and soon.
import { afterEach, describe, expect, test } from 'vitest';
import { loadModel } from '../../../src/index.js';
import { answerOf, METHODS } from '../saved/answer.js';
import { cases, gettersOf, pathsIn, problem } from '../subjects.js';
import { attempt, forSeeds, PATIENCE, pick, REFUSED } from './trials.js';

const fixtures = Object.values(import.meta.glob('../saved/*.json', { eager: true, import: 'default' }));
const subjects = [
  ...fixtures.map(({ model, rows }) => [`the kept ${model.type}`, () => [loadModel(model), rows]]),
  ...cases.map(({ title, make, kind, input }) => {
    const { X, y } = problem(kind, input);
    return [title, () => [make().fit(X, y), X.slice(0, 5)]];
  }),
];

const NUMBERS = [-1, 0, 1, 2, 0.5, 255, 1e9, 2 ** 31, 2 ** 53 - 1, 1e308, -1e308, 5e-324];
const VALUES = [
  ...[undefined, null, true, false, '', '__proto__', 'constructor', [], [[]], {}, { length: 1e9 }],
  ...['NaN', 'Infinity'].map((value) => ({ $: 'Number', value })),
  { $: 'Float64Array', bytes: '' },
  { $: 'Matrix', rows: 1e9, cols: 0, data: { $: 'Float64Array', bytes: '' } },
  { $: 'Object', entries: [['__proto__', { polluted: true }]] },
  JSON.parse('{ "__proto__": { "polluted": true }, "constructor": { "prototype": { "polluted": true } } }'),
];

const nodeAt = (tree, path) => path.reduce((node, key) => node[key], tree);

/** One entry of a typed array changed, or its last one dropped. */
function damagedArray({ $, bytes }, random) {
  const array = new globalThis[$](Uint8Array.from(Buffer.from(bytes, 'base64')).buffer);
  const at = random.below(array.length || 1);
  array[at] = pick(random, [...NUMBERS, NaN, Infinity, array[at] + 1, array[at] - 1, pick(random, array)]);
  const kept = random.below(8) ? array : array.slice(0, -1);
  return { $, bytes: Buffer.from(kept.buffer).toString('base64') };
}

function damagedJson(text, paths, random, note) {
  const tree = JSON.parse(text);
  const path = pick(random, paths);
  const old = nodeAt(tree, path);
  let value = pick(random, [pick(random, VALUES), nodeAt(JSON.parse(text), pick(random, paths))]);
  if (random.below(4) > 0) {
    if (typeof old === 'number') value = pick(random, [...NUMBERS, old + 1, old - 1]);
    if (typeof old === 'boolean') value = !old;
    if (old === null) value = pick(random, NUMBERS);
    if (Array.isArray(old)) value = pick(random, [old.slice(1), [...old, ...old], old.toReversed()]);
    if (old?.bytes) value = damagedArray(old, random);
  }
  note(`${path.join('.')} = ${JSON.stringify(value)?.slice(0, 40)}`);
  nodeAt(tree, path.slice(0, -1))[path.at(-1)] = value;
  return JSON.stringify(tree);
}

function damagedBytes(bytes, random, note) {
  const at = bytes.length - 1 - Math.floor(bytes.length * random.uniform() ** 2);
  note(`byte ${at} of ${bytes.length}`);
  return random.below(10)
    ? bytes.with(at, pick(random, [0, 0x7f, 0xff, bytes[at] ^ (1 << random.below(8))]))
    : bytes.slice(0, at);
}

function expectRefusedOrUsable(saved, rows) {
  const model = attempt(() => loadModel(saved));
  if (model === REFUSED) return;
  for (const getter of gettersOf(model)) attempt(() => model[getter]);
  attempt(() => model.toBytes());
  for (const method of METHODS.filter((name) => name in model)) {
    const answer = attempt(() => answerOf(model, method, rows));
    if (answer === REFUSED) continue;
    expect(answer, method).not.toContain(NaN);
    expect(answer, method).not.toContain(undefined);
  }
}

afterEach(() => {
  for (const { prototype } of [Object, Array, Function]) expect(Object.keys(prototype)).toEqual([]);
});

describe.each(subjects)('%s', { timeout: PATIENCE }, (title, open) => {
  test('damaged JSON is refused, or still works', () => {
    const [model, rows] = open();
    const text = JSON.stringify(model);
    const paths = pathsIn(JSON.parse(text)).filter((path) => !['$', 'bytes'].includes(path.at(-1)));
    forSeeds(title, 30, (random, note) =>
      expectRefusedOrUsable(damagedJson(text, paths, random, note), rows),
    );
  });

  test('damaged bytes are refused, or still work', () => {
    const [model, rows] = open();
    const bytes = model.toBytes();
    forSeeds(title, 15, (random, note) => expectRefusedOrUsable(damagedBytes(bytes, random, note), rows));
  });
});

test('nesting too deep for the stack is refused', () => {
  const state = `${'['.repeat(1e5)}${']'.repeat(1e5)}`;
  expect(() =>
    loadModel(`{"format":"thetaml","version":1,"type":"Ridge","options":{},"state":${state}}`),
  ).toThrow(/damaged/);
});
