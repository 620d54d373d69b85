import { contenders } from '../../contenders.js';
import { prepareLauncher } from '../../harness/launchers.js';
import { benchPath } from '../../harness/paths.js';
import { runForJson } from '../../harness/process.js';
import { race } from '../../harness/race.js';
import { workloads } from '../../workloads/index.js';
import { repeatLaunch } from '../repeat.js';

async function matmulGflops(limitSeconds) {
  const contender = contenders.find(({ id }) => id === 'thetaml-1t');
  const entrant = { ...contender, launcher: await prepareLauncher(contender) };
  const { rows, cols, timings } = await race(workloads.matmul, [entrant], { repeat: 1, limitSeconds });
  const { warmMs, problem } = timings[entrant.id];
  if (problem) throw new Error(`matmul: ${problem}`);
  return (2 * rows * cols * cols) / (warmMs * 1e6);
}

/** The GEMM micro-kernel's peak, and how much of it a whole product keeps. */
export async function measureTile({ repeat, limitSeconds }) {
  const launches = await repeatLaunch(repeat, async () => ({
    peak: await runForJson(process.execPath, [benchPath('measurements/tile/peak.js')], { limitSeconds }),
    whole: await matmulGflops(limitSeconds),
  }));
  const peak = Math.max(...launches.map((launch) => launch.peak));
  const whole = Math.max(...launches.map((launch) => launch.whole));
  return [
    { label: 'micro-kernel on operands in L1', value: peak, unit: 'GFLOP/s' },
    { label: 'matmul on one thread, copying included', value: whole, unit: 'GFLOP/s' },
    { label: 'matmul as a share of the micro-kernel', value: (100 * whole) / peak, unit: '%' },
  ];
}
