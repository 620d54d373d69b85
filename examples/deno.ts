// deno run examples/deno.ts
// Follows a descent as it runs. It needs no permission flag.
import { LinearRegression, type Progress } from 'thetaml';
import { loadDiabetes } from 'thetaml/datasets';

function report({ step, cost }: Progress): void {
  if (step % 200 === 0) console.log(`step ${step}: cost ${cost?.toFixed(2)}`);
}

const { X, y } = loadDiabetes();
const model = await new LinearRegression({ solver: 'gd' }).fitAsync(X, y, { onProgress: report });

console.log(`R² after ${model.nIter} steps: ${model.score(X, y).toFixed(4)}`);
