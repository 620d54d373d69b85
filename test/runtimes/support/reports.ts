import { expect } from 'vitest';
import { PLANTED } from '../programs/probe.js';

export const THREADED = { backend: 'wasm', ranWasm: true, severalThreads: true, workersHelped: true };
export const ONE_THREAD = { ...THREADED, severalThreads: false, workersHelped: false };
export const FALLBACK = { ...ONE_THREAD, backend: 'js', ranWasm: false };

/** The probe ran in the given way, and its answers are the right ones. */
export function expectReport(json, way) {
  const planted = PLANTED.map((value) => expect.closeTo(value, 6));
  expect(JSON.parse(json)).toEqual({
    ...way,
    productsExact: true,
    normal: planted,
    gd: planted,
    asyncSameBits: true,
    loadedSameBits: true,
    savedType: 'LinearRegression',
    cancelled: 'AbortError',
    refused: 'InputError',
  });
}
