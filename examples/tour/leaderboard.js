// Scores the candidates under a progress bar, and prints them from best to worst.
import { crossValScore, ThetamlError } from 'thetaml';

export const FOLDS = 5;
const BAR_WIDTH = 30;

function showProgress(share, label) {
  if (!process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  process.stderr.write(`\r\x1b[K${label === undefined ? '' : `${bar} ${label}`}`);
}

function score(model, { X, y }, onProgress) {
  const start = performance.now();
  try {
    const scores = crossValScore(model, X, y, { cv: FOLDS, onProgress });
    const mean = scores.reduce((sum, value) => sum + value) / FOLDS;
    const spread = Math.sqrt(scores.reduce((sum, value) => sum + (value - mean) ** 2, 0) / FOLDS);
    return { mean, spread, milliseconds: performance.now() - start };
  } catch (error) {
    if (error instanceof ThetamlError) return { failure: error.message };
    throw error;
  }
}

export function rank(candidates, table) {
  const results = candidates.map((candidate, place) => {
    const onProgress = ({ step, total }) =>
      showProgress((place + step / total) / candidates.length, candidate.name);
    onProgress({ step: 0, total: 1 });
    return { ...candidate, ...score(candidate.model, table, onProgress) };
  });
  showProgress(1);
  const scored = results.filter(({ failure }) => !failure).sort((a, b) => b.mean - a.mean);
  return [...scored, ...results.filter(({ failure }) => failure)];
}

export function printLeaderboard(results, task) {
  const line = (name, score, time) => console.log(name.padEnd(26) + score.padStart(14) + time.padStart(12));
  line('Model', task === 'classification' ? 'Accuracy' : 'R²', 'Time');
  for (const { name, mean, spread, milliseconds, failure } of results) {
    if (failure) console.log(`${name.padEnd(26)}failed: ${failure}`);
    else line(name, `${mean.toFixed(3)} ± ${spread.toFixed(3)}`, `${milliseconds.toFixed(0)} ms`);
  }
}
