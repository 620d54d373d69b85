import { allThreads } from '../../contenders.js';
import { benchPath } from '../../harness/paths.js';
import { runForJson } from '../../harness/process.js';
import { repeatLaunch } from '../repeat.js';

/** What a short script pays at its start and at its end. */
export async function measureStartup({ repeat, limitSeconds }) {
  const runScript = (file, ...args) =>
    runForJson(process.execPath, [benchPath(`measurements/startup/${file}`), ...args], { limitSeconds });

  const firstFits = await repeatLaunch(repeat, () => runScript('first-fit.js'));
  const exits = await repeatLaunch(repeat, async () => {
    const fitEnded = BigInt(await runScript('threaded-fit.js', String(allThreads)));
    return Number(process.hrtime.bigint() - fitEnded) / 1e6;
  });
  return [
    { label: 'import plus a first 100-row fit', value: Math.min(...firstFits), unit: 'ms' },
    { label: 'from the end of a threaded fit to process exit', value: Math.min(...exits), unit: 'ms' },
  ];
}
