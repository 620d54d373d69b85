import { expect, test } from 'vitest';
import { memberSeed, Random } from '../../src/core/random.js';
import { range } from '../support/index.js';

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('a seed decides the stream, and members get seeds of their own', () => {
  const stream = (seed) => range(3, Random.prototype.word.bind(new Random(seed)));
  expect(stream(5)).toEqual(stream(5));
  expect(new Set(range(1000, (seed) => String(stream(seed)))).size).toBe(1000);
  expect(new Set(range(50, (seed) => range(50, (index) => memberSeed(seed, index))).flat()).size).toBe(2500);
});

test('uniform and normal numbers have their moments', () => {
  const random = new Random(0);
  const [uniform, normal] = [range(200_000, () => random.uniform()), range(200_000, () => random.normal())];
  expect(mean(uniform)).toBeCloseTo(1 / 2, 2);
  expect(mean(uniform.map((value, i) => value * uniform.at(i - 1)))).toBeCloseTo(1 / 4, 2);
  expect(
    [1, 2, 3, 4].map((power) => Math.round(10 * mean(normal.map((value) => value ** power))) / 10 + 0),
  ).toEqual([0, 1, 0, 3]);
});

test('a shuffle reaches every order about equally often', () => {
  const random = new Random(1);
  const counts = {};
  for (const order of range(12_000, () => random.shuffle([0, 1, 2]).join()))
    counts[order] = (counts[order] ?? 0) + 1;
  expect(Object.values(counts).map((count) => Math.abs(count - 2000) < 150)).toEqual(range(6, () => true));
});
