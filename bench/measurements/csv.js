import Papa from 'papaparse';
import { readBytes } from '../data/tables.js';

const FILES = ['adult.csv.gz', 'california_housing.csv.gz', 'sms_spam.csv', 'titanic.csv'];
const ROUNDS = 7;

/** `readCsv` beside the parser under it: making typed records itself, and only splitting. */
export async function measureCsv() {
  const { readCsv } = await import('../../dist/csv.js');
  const readers = [
    readCsv,
    (text) => Papa.parse(text, { header: true, dynamicTyping: true }),
    (text) => Papa.parse(text),
  ];
  return FILES.flatMap((file) => {
    const text = String(readBytes(file));
    const best = readers.map(() => Infinity);
    for (let round = 0; round < ROUNDS; round++)
      readers.forEach((read, i) => {
        const start = performance.now();
        read(text);
        best[i] = Math.min(best[i], performance.now() - start);
      });
    const labels = ['readCsv', 'Papa Parse, to typed records', 'Papa Parse, to arrays of strings'];
    return labels.map((label, i) => ({ label: `${file}: ${label}`, value: best[i], unit: 'ms' }));
  });
}
