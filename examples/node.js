// node examples/node.js
// Fits a model, saves it to a file, and predicts with the copy read back.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ridge } from 'thetaml';
import { loadDiabetes } from 'thetaml/datasets';

const { X, y } = loadDiabetes();
const model = new Ridge({ alpha: 0.1 }).fit(X, y);

const folder = await mkdtemp(join(tmpdir(), 'thetaml-'));
const file = join(folder, 'model.json');
await writeFile(file, JSON.stringify(model));
const restored = Ridge.load(await readFile(file, 'utf8'));
await rm(folder, { recursive: true });

console.log(`R² of the restored model: ${restored.score(X, y).toFixed(4)}`);
