import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { run } from '../runtimes/support/processes.js';

const project = inject('project');

/** The three signals of a stage, each scaled to unit length. */
function signalsOf(stage) {
  return [1, 2, 3].map((k) => {
    const file = readFileSync(join(project, 'sounds', `${stage}-${k}.wav`));
    expect(file.toString('latin1', 0, 44)).toMatch(/^RIFF.{4}WAVEfmt .{20}data/s);
    const samples = Array.from({ length: file.readUInt32LE(40) / 2 }, (_, i) => file.readInt16LE(44 + 2 * i));
    const length = Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0));
    return samples.map((sample) => sample / length);
  });
}

const likeness = (a, b) => Math.abs(a.reduce((sum, value, i) => sum + value * b[i], 0));

test('the cocktail-party example writes each sound, mixed and then alone again', async () => {
  const { stderr } = await run([process.execPath, 'examples/cocktail-party.js', 'sounds'], project);
  expect(stderr).toBe('');
  const [original, mixed, separated] = ['original', 'mixed', 'separated'].map(signalsOf);
  for (const sound of original) {
    expect(Math.max(...mixed.map((signal) => likeness(signal, sound)))).toBeLessThan(0.9);
    expect(Math.max(...separated.map((signal) => likeness(signal, sound)))).toBeGreaterThan(0.999);
  }
});
