// CSV files with random damage: each is refused, or read as a table that agrees with its own column types.
import { expect, test } from 'vitest';
import { readCsv } from '../../src/csv/index.js';
import { attempt, forSeeds, PATIENCE, pick, REFUSED } from '../conformance/strain/trials.js';

const FILES = [
  'size,price,sold,when\n1.5,"1,200",true,2026-01-02\n2,$30,false,2026-02-03T10:00Z\n,NA,true,2026-03-04\n',
  'Report\r\n\r\nName;Größe;Tag\r\n"a ""b""";1.234,5;13.04.2026\r\nc;(2,5);14.04.2026\r\nTotal;1.232,0;\r\n',
  '\ufeffsep=|\n__proto__|constructor|toString\n1|x|5%\n2|y|7%\n',
  '1\t2\t3\n4\t5\t6\n7\t8\t9',
];
const PIECES = [
  ...'",;\t|\r\n \0\ufeff\ud800#-.()%$',
  ...[
    '',
    '""',
    '\n\n',
    '__proto__',
    'constructor',
    '1e999',
    'Infinity',
    'NaN',
    '9'.repeat(400),
    '31/02/2026',
  ],
  ...['0000-00-00', '2026-01-02T25:61', 'sep=', 'Total'],
];
const OPTIONS = [
  ...[{}, {}, {}, { header: false }, { header: true }, { header: 2 }, { shortRows: true }, { decimal: ',' }],
  ...[{ target: '__proto__' }, { target: 'constructor' }, { dateOrder: 'mdy' }, { delimiter: '.' }],
  { columns: JSON.parse('{ "__proto__": "number" }') },
];

function damaged(text, random) {
  const at = random.below(text.length + 1);
  const piece = pick(random, [
    pick(random, PIECES),
    pick(random, PIECES),
    text.slice(random.below(at + 1), at),
  ]);
  return text.slice(0, at) + piece + text.slice(at + pick(random, [0, 0, 1, 5]));
}

const HOLDS = {
  number: (cell) => typeof cell === 'number' && !Number.isNaN(cell),
  string: (cell) => typeof cell === 'string',
  boolean: (cell) => typeof cell === 'boolean',
  date: (cell) => cell instanceof Date && Number.isFinite(cell.getTime()),
};

test(
  'a damaged file is refused, or gives records of the types that it reports',
  { timeout: PATIENCE },
  () => {
    let read = 0;
    forSeeds('readCsv', 2000, (random, note) => {
      let text = pick(random, FILES);
      for (let edits = random.below(4); edits >= 0; edits--) text = damaged(text, random);
      const options = pick(random, OPTIONS);
      note(JSON.stringify([text, options]));
      const table = attempt(() => readCsv(text, options));
      if (table === REFUSED) return;
      read++;
      const { X, y, columns } = table;
      for (const record of [columns, ...X]) expect(Object.getPrototypeOf(record)).toBe(Object.prototype);
      for (const cells of X.map(Object.entries)) {
        expect(cells).toHaveLength(Object.keys(columns).length - (y ? 1 : 0));
        expect(cells.filter(([name, cell]) => cell !== null && !HOLDS[columns[name]](cell))).toEqual([]);
      }
    });
    expect(read).toBeGreaterThan(200);
    expect(Object.keys(Object.prototype)).toEqual([]);
  },
);

// Work that grew with the square of any of these would not end within the test's time.
test.each([...'",;\n\r 1.a#(', '""', '1,', '1 ', '1.1', 'a,', '"\n', '",', ',\n', '1/'])(
  'a long run of %j is soon read or refused',
  (piece) => {
    const run = piece.repeat(100_000);
    for (const text of [run, `a,b\n1,${run}x\n2,3\n`, `a,b\n1,"${run}x"\n2,3\n`, `${run}x\n1\n2\n`]) {
      const table = attempt(() => readCsv(text));
      if (table !== REFUSED)
        expect(table.X.length * Object.keys(table.columns).length).toBeLessThan(2 * text.length);
    }
  },
);
