import { readNumeral } from './numbers.js';
import type { Sheet } from './sheet.js';

const TOTAL = /^\s*(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt|somme)\s*:?\s*$/i;

/** Whether `total` is the sum of `fields`, to the rounding of a spreadsheet, under either decimal mark. */
function isSumOf(total: string, fields: string[]): boolean {
  const [stated, ...parts] = [total, ...fields].map((field) => readNumeral(field.trim()));
  return (['.', ','] as const).some((mark) => {
    const sum = parts.reduce((sofar, part) => sofar + (part?.[mark] ?? 0), 0);
    return stated !== undefined && sum !== 0 && Math.abs(stated[mark] - sum) <= 1e-3 * Math.abs(sum);
  });
}

/** Leaves out a last row of totals. A row that is only named Total, and adds up nothing, is data. */
export function dropTotals(sheet: Sheet): Sheet {
  const last = sheet.rows[sheet.rows.length - 1];
  if (sheet.rows.length < 3 || !last.some((field) => TOTAL.test(field))) return sheet;
  const rows = sheet.rows.slice(0, -1);
  const addsUp = last.some(
    (field, j) =>
      readNumeral(field.trim()) &&
      isSumOf(
        field,
        rows.map((row) => row[j]),
      ),
  );
  return addsUp ? { ...sheet, rows } : sheet;
}
