import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('in the simulation, the version space is exhausted at least as often as the bound says', () => {
  const output = execFileSync(process.execPath, ['examples/exhaustion.js'], { encoding: 'utf8' });
  const rows = [...output.matchAll(/^ *(\d+) +([\d.]+) +([\d.]+)$/gm)].map((match) =>
    match.slice(1).map(Number),
  );
  expect(rows).toHaveLength(7);
  for (const [samples, observed] of rows)
    expect(observed).toBeLessThanOrEqual(109 * Math.exp(-0.1 * samples));
  // Few examples do leave bad hypotheses, so the simulation can see one.
  expect(rows[0][1]).toBeGreaterThan(0.5);
  expect(rows.at(-1)[2]).toBeLessThanOrEqual(0.05);
});
