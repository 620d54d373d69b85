import { describe, expect, inject, test } from 'vitest';
import { run, RUNTIMES } from './support/processes.js';

const NODE = RUNTIMES.Node;

async function scenario(runtime, name, backend, threads = 2) {
  const { stdout, stderr } = await run(
    [...runtime, 'memory.js', name, backend, String(threads)],
    inject('project'),
  );
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe.each(['wasm', 'js'])('memory (%s)', (backend) => {
  test('it stays flat over 10,000 fits, a third of them throwing', async () => {
    const { errors, grownMiB } = await scenario([...NODE, '--max-semi-space-size=8'], 'repeated', backend);
    expect(errors).toEqual({ InputError: 1666, NumericalError: 1666 });
    // A leak in one kind of fit would add over 120 MiB. With its nursery held small, the heap moves by less than 40.
    expect(grownMiB).toBeLessThan(40);
  });

  test('a job above 2 GiB finds the planted coefficients, and others give the same bits at addresses beyond it', async () => {
    const { error, busyMiB, sameAbove } = await scenario(NODE, 'large', backend);
    expect(sameAbove).toMatchObject({ linalg: true, LinearRegression: true });
    expect(Object.keys(sameAbove).filter((name) => !sameAbove[name])).toEqual([]);
    expect(busyMiB).toBeGreaterThan(2400);
    expect(error).toBeLessThan(1e-8);
  });

  test('options that would explode are refused before they take memory', async () => {
    const { unrefused, grownMiB } = await scenario(
      [...NODE, '--max-old-space-size=128'],
      'exploding',
      backend,
    );
    expect(unrefused).toEqual([]);
    expect(grownMiB).toBeLessThan(100);
  });

  test('a job above 4 GiB is refused with its size before X is copied, and the next one works', async () => {
    const { refusal, grownMiB, error } = await scenario(NODE, 'tooLarge', backend);
    expect(refusal).toEqual({
      name: 'CapacityError',
      message: expect.stringMatching(/needs 4.47 GiB.*limit is 4.00 GiB/),
    });
    expect(grownMiB).toBeLessThan(100);
    expect(error).toBeLessThan(1e-8);
  });
});

describe.each(Object.entries(RUNTIMES))('%s', (_, runtime) => {
  test('neither workers nor the wait to give memory back hold up the exit', async () => {
    expect((await scenario(runtime, 'ending', 'wasm')).error).toBeLessThan(1e-8);
  });

  test.concurrent.for([
    ['wasm', 1],
    ['wasm', 2],
    ['js', 1],
  ])(
    'an idle process gives back the memory of a large job (%s, threads: %i)',
    async ([backend, threads], { expect }) => {
      const { rounds } = await scenario(runtime, 'idle', backend, threads);
      expect(rounds).toHaveLength(2);
      for (const { error, busyMiB, idleMiB } of rounds) {
        expect(error).toBeLessThan(1e-8);
        expect(busyMiB).toBeGreaterThan(300);
        expect(idleMiB).toBeLessThan(busyMiB / 4);
      }
    },
  );
});

describe.runIf(process.platform === 'linux')('with 2.4 GiB of address space for the whole process', () => {
  const limited = ['bash', '-c', 'ulimit -v 2560000 && exec "$@"', 'bash', ...NODE];

  test('Wasm takes a smaller memory that can grow, and starting workers does not end the process', async () => {
    const { backend, refusal, error } = await scenario(limited, 'tooLarge', 'auto');
    expect(backend).toBe('wasm');
    expect(refusal.message).toMatch(/limit is (512 MiB|[12].00 GiB)/);
    expect(error).toBeLessThan(1e-8);
  });
});

test('where no Wasm memory can be had, the fallback takes over', async () => {
  const { backend, error } = await scenario([...NODE, '--wasm-max-mem-pages=16'], 'tooLarge', 'auto');
  expect(backend).toBe('js');
  expect(error).toBeLessThan(1e-8);
});
