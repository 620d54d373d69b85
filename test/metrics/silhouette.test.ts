import { expect, test } from 'vitest';
import { CsrMatrix, InputError, silhouetteSamples, silhouetteScore } from '../../src/index.js';
import { blobs, column, squaredDistance, total } from '../cluster/plain.js';
import { expectNear, expectRefusal, onBothBackends, range } from '../support/index.js';

const dot = (a, b) => total(a.map((value, j) => value * b[j]));
const DISTANCES = {
  euclidean: (a, b) => Math.sqrt(squaredDistance(a, b)),
  manhattan: (a, b) => total(a.map((value, j) => Math.abs(value - b[j]))),
  cosine: (a, b) => 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)),
};

onBothBackends('silhouettes', () => {
  test.each(Object.keys(DISTANCES))('they follow the definition under the %s distance', (metric) => {
    const { X, y } = blobs(70, 3, 4, 1);
    const expected = X.map((row, i) => {
      const means = range(4, (c) => {
        const others = X.filter((_, j) => j !== i && y[j] === c);
        return total(others.map((other) => DISTANCES[metric](row, other))) / others.length;
      });
      const [a, b] = [means[y[i]], Math.min(...means.with(y[i], Infinity))];
      return (b - a) / Math.max(a, b);
    });
    expectNear(silhouetteSamples(X, y, { metric }), expected, 1e-12);
    const table = metric === 'cosine' ? CsrMatrix.from(X) : X;
    expectNear(silhouetteScore(table, y.map(String), { metric }), total(expected) / 70, 1e-12);
  });

  test('a row alone in its cluster, or among equals only, scores 0', () => {
    const times = column([0, 1, 4].map((time) => 1.7e12 + time));
    expect([...silhouetteSamples(times, [0, 0, -1])]).toEqual([3 / 4, 2 / 3, 0]);
    expect(silhouetteScore(column([5, 5, 5, 5]), [0, 0, 1, 1])).toBe(0);
  });

  test('rows in many batches and uneven clusters score as the definition says', () => {
    const x = range(1201, (i) => 100 * Math.sin(i));
    const y = x.map((value, i) => (i === 600 ? 99 : Math.floor(Math.sqrt(value + 100) + (i % 3))));
    const clusters = [...new Set(y)].map((label) => ({ label, values: x.filter((_, i) => y[i] === label) }));
    const expected = x.map((value, i) => {
      const mean = ({ label, values }) =>
        total(values.map((other) => Math.abs(value - other))) / (values.length - Number(label === y[i]));
      const a = mean(clusters.find(({ label }) => label === y[i]));
      const b = Math.min(...clusters.filter(({ label }) => label !== y[i]).map(mean));
      return (b - a) / Math.max(a, b) || 0;
    });
    expectNear(silhouetteSamples(column(x), y), expected, 1e-12);
  });

  test.each([2 ** -1000, 2 ** 1021])('the unit of X makes no difference (%d)', (factor) => {
    const { X, y } = blobs(200, 2, 3, 0.2);
    const scaled = X.map((row) => row.map((value) => factor * value));
    expectNear(silhouetteScore(scaled, y), silhouetteScore(X, y), 1e-12);
  });

  test('a sample estimates the score', () => {
    const { X, y } = blobs(900, 4, 3, 0.4);
    const [first, second] = [0, 1].map((randomState) =>
      silhouetteScore(X, y, { sampleSize: 300, randomState }),
    );
    expect(first).not.toBe(second);
    expectNear(first, silhouetteScore(X, y), 0.05);
  });
});

test('one cluster, a cluster for each row, and bad input are refused', () => {
  const X = column([1, 2, 3, 4]);
  expectRefusal(() => silhouetteScore(X, [0, 0, 0, 0]), InputError, /4 rows have 1/);
  expectRefusal(() => silhouetteScore(X, [0, 1, 2, 3]), InputError, /4 rows have 4/);
  expectRefusal(() => silhouetteScore(X, [0, 1]), InputError, /4 rows.*2 values/);
  for (const sampleSize of [null, 3])
    expectRefusal(() => silhouetteScore(X.with(2, [NaN]), [0, 0, 1, 1], { sampleSize }), InputError, /row 2/);
});
