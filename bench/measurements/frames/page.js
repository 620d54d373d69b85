// Runs in the browser.
import { LinearRegression, Matrix, runtimeInfo } from '../../../dist/index.js';
import { nestedRows } from '../../data/arrays.js';

const SETTLING_FRAMES = 30;

const nextFrame = () => new Promise((resolve) => globalThis.requestAnimationFrame(resolve));

/** The longest gap between frames, from the last one before `work` to the first one after it. */
async function longestGapDuring(work) {
  for (let frame = 0; frame < SETTLING_FRAMES; frame++) await nextFrame();
  let previous = performance.now();
  let longest = 0;
  let running = true;

  async function watchFrames() {
    while (running) {
      await nextFrame();
      // The clock, not the callback's timestamp, which tells when the frame was due.
      const now = performance.now();
      longest = Math.max(longest, now - previous);
      previous = now;
    }
  }

  await Promise.all([watchFrames(), work().finally(() => (running = false))]);
  return longest;
}

export default async function watchFit({ cols, epochs, learningRate, nested }, { X: values, y }) {
  const X = nested ? nestedRows(values, cols) : new Matrix(y.length, cols, values);

  let fitMs;
  const longestGapMs = await longestGapDuring(async () => {
    const start = performance.now();
    await new LinearRegression({ solver: 'gd', learningRate, maxIter: epochs, tol: 0 }).fitAsync(X, y);
    fitMs = performance.now() - start;
  });
  return { longestGapMs, fitMs, ...runtimeInfo() };
}
