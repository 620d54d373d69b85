import { expect } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { ThetamlError } from '../../../src/index.js';

/** `STRAIN=20 npx vitest run strain` makes twenty times the trials, and lifts the time limit. */
export const EFFORT = Number(process.env.STRAIN ?? 1);
export const PATIENCE = 60_000 * EFFORT;

export const REFUSED = Symbol('refused');

/** What `action` returns, or REFUSED if it throws an error of ours. Any other error is a fault. */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof ThetamlError) return REFUSED;
    throw error;
  }
}

export const pick = (random, choices) => choices[random.below(choices.length)];

/** Runs `check(random, note, trial)` from many seeds, and reports every failure with its seed and what it noted. */
export function forSeeds(title, count, check) {
  const base = [...title].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 1e6, 0);
  const faults = [];
  for (let trial = 0; trial < count * EFFORT; trial++) {
    const notes = [];
    try {
      check(new Random(base + trial), (text) => notes.push(text), trial);
    } catch (error) {
      faults.push(`trial ${trial} (${notes.join('; ')}): ${String(error).slice(0, 200)}`);
    }
  }
  if (faults.length > 0) expect.fail(`${faults.length} failed:\n${faults.slice(0, 8).join('\n')}`);
}
