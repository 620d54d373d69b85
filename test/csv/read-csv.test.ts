import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../src/csv/index.js';
import { CapacityError, InputError, ThetamlError } from '../../src/runtime/errors.js';
import { expectRefusal, range } from '../support/index.js';

const quoted = (field) => `"${field.replaceAll('"', '""')}"`;
/** The cells that these fields become, as a column beside another. */
const column = (fields, options, delimiter = ',') =>
  readCsv(
    [`id${delimiter}v`, ...fields.map((field, i) => `${i}${delimiter}${quoted(field)}`)].join('\n'),
    options,
  ).X.map(({ v }) => v);
const days = (...args) =>
  column(...args).map((date) => date?.toISOString().replace('T00:00:00.000Z', '') ?? null);
const refuses = (action, pattern) => expectRefusal(action, InputError, pattern);

describe('the table within a file', () => {
  const clean = 'name,size,price\n"Roe, B",1.5,10\nZoë,,20\nLi,2.25,30\n';
  const table = {
    X: [
      { name: 'Roe, B', size: 1.5 },
      { name: 'Zoë', size: null },
      { name: 'Li', size: 2.25 },
    ],
    y: [10, 20, 30],
    columns: { name: 'string', size: 'number', price: 'number' },
  };
  const withoutTarget = table.X.map((row, i) => ({ ...row, price: table.y[i] }));

  test.each(
    Object.entries({
      'a clean file': clean,
      'a byte-order mark and Windows line ends': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
      'old Mac line ends': clean.replaceAll('\n', '\r'),
      'mixed line ends': clean.replace('\n', '\r\n'),
      'accents as separate characters': clean.normalize('NFD'),
      'semicolons and decimal commas': 'name;size;price\nRoe, B;1,5;10\nZoë;NA;20\nLi;2,25;30',
      tabs: 'name\tsize\tprice\nRoe, B\t1.5\t10\nZoë\t-\t20\nLi\t 2.25 \t30',
      bars: 'name | size | price\nRoe, B | 1.5 | 10\nZoë | ? | 20\nLi | 2.25 | 30',
      'a space after each comma': 'name, size, price\n "Roe, B", 1.5, 10\nZoë, , 20\n"Li", "2.25" , 30',
      "Excel's delimiter line": 'sep=:\nname:size:price\nRoe, B:1.5:10\nZoë::20\nLi:2.25:30',
      'a title': `Sales 2026,,\n,,\n${clean}`,
      'a title with a comma': `Sales, 2026\n${clean}`,
      'details of the export': `Exported,2026-03-01,\nBy,me,\n\n${clean}`,
      'names for groups of columns': `who,what,\n${clean}`,
      'comments and a code fence': `\`\`\`csv\n# a, b\n${clean}\`\`\`\n`,
      'a note below': `${clean}\nSource: a shop,,\nAll prices net\n`,
      'empty rows': `${clean.replace('Zoë', '\n  \n,,\nZoë')},,\n\n`,
      'empty columns': clean.replace(/^(.+)$/gm, ',$1,,'),
      'a comma after each row of data': clean.replaceAll('0\n', '0,\n'),
      'a comma after the header': clean.replace('price', 'price,'),
      'a repeated header': clean.replace('Li', 'name,size,price\nLi'),
      'a row of totals': `${clean}Total,3.75,60\n`,
    }),
  )('%s', (_, text) => {
    expect(readCsv(text, { target: ' PRICE' }).X).toEqual(table.X);
    expect(readCsv(text, { target: 'price' }).y).toEqual(table.y);
    expect(readCsv(text).X).toEqual(withoutTarget);
    expect(readCsv(text).columns).toEqual(table.columns);
  });

  test('a row that is only named Total is data', () => {
    expect(readCsv('firm,staff\nShell,9\nEni,3\nTotal,10', { target: 'staff' }).y).toEqual([9, 3, 10]);
  });

  test('a last row with gaps is data', () => {
    expect(readCsv('a,b\n\nx,1\n\ny,').X).toHaveLength(2);
    expect(readCsv('a,b\nx,1\ny,').X).toEqual([
      { a: 'x', b: 1 },
      { a: 'y', b: null },
    ]);
  });

  test('one column is a table too', () => {
    expect(readCsv('word\nto; be\nor\nnot').X).toEqual([{ word: 'to; be' }, { word: 'or' }, { word: 'not' }]);
  });

  test('names are tidied, made distinct, and never touch a prototype', () => {
    const [row] = readCsv('," a\nb ",c,c,c_2,__proto__\n0,1,2,3,4,x').X;
    expect(Object.entries(row)).toEqual([
      ['x0', 0],
      ['a b', 1],
      ['c', 2],
      ['c_3', 3],
      ['c_2', 4],
      ['__proto__', 'x'],
    ]);
    expect(Object.getPrototypeOf(row)).toBe(Object.prototype);
  });

  test('an unnamed column does not cost a table of words its header', () => {
    expect(readCsv(',colour,size\nr1,red,big\nr2,blue,small').X[0]).toEqual({
      x0: 'r1',
      colour: 'red',
      size: 'big',
    });
  });

  test('a first row that could be data is never taken for the header unasked', () => {
    const text = 'a,2019,2020\nb,1.5,2';
    refuses(() => readCsv(text), /Line 1.*header: true.*header: false/);
    expect(readCsv(text, { header: true }).X).toEqual([{ a: 'b', 2019: 1.5, 2020: 2 }]);
    expect(readCsv(text, { target: '2020' }).y).toEqual([2]);
    expect(readCsv(text, { header: false }).X[0]).toEqual({ x0: 'a', x1: 2019, x2: 2020 });
    expect(readCsv(text, { header: ['p', 'q', 'r'], target: 'r' }).y).toEqual([2020, 2]);
    expect(readCsv(`x,y,z\n${text}`, { header: 2 }).X).toHaveLength(1);
    refuses(() => readCsv(text, { header: 7 }), /header is 7/);
  });

  test('a row of the wrong length is refused by its line, counting those inside quotes', () => {
    const start = 'a,b,c\n"x\ny",1,2\n\nz,1,2\nz,1,2\n';
    refuses(() => readCsv(`${start}w,3`), /Line 7 has 2 fields, but line 1 has 3.*shortRows/);
    refuses(() => readCsv(`${start}w,3,4,5`), /Line 7 has 4 fields.*quotes/);
    refuses(() => readCsv(`${start}"w,3,4\nv,1,2`), /Line 7.*never closed/);
    refuses(() => readCsv(`${start}"w"w,3,4\n"v",1,2`), /Line 7.*double/);
    expect(readCsv(`${start}w,3`, { shortRows: true }).X.at(-1)).toEqual({ a: 'w', b: 3, c: null });
  });

  test('padding that would dwarf the file is refused', () => {
    const text = `${range(5000, (j) => `c${j}`)}\n${'1\n'.repeat(5000)}`;
    expectRefusal(() => readCsv(text, { shortRows: true, header: 1 }), CapacityError, /5000 columns/);
  });

  test('what is not CSV text is refused, with the cure', () => {
    refuses(() => readCsv(Buffer.from(clean)), /Decode/);
    refuses(() => readCsv('data/houses.csv'), /its name/);
    refuses(() => readCsv(Buffer.from(clean, 'utf16le').toString()), /UTF-16/);
    refuses(() => readCsv(' \n,,\n'), /empty/);
    refuses(() => readCsv('a,b\n'), /no rows/);
    refuses(() => readCsv(clean, { target: 'prise' }), /"name", "size", "price".*mean "price"/);
    refuses(() => readCsv(clean, { decimal: ',', thousands: ',' }), /differ/);
    refuses(() => readCsv(clean, { date_order: 'dmy' }), /dateOrder/);
  });
});

describe('numbers', () => {
  test.each([
    [
      ['1,234.5', '12', '1,23,456'],
      [1234.5, 12, 123456],
    ],
    [
      ['1.234,5', '0,25'],
      [1234.5, 0.25],
    ],
    [
      ['1\u00a0234,5', '1\u202f000'],
      [1234.5, 1000],
    ],
    [
      ['1’234.5', '.5', '5.', '+2', '1E3'],
      [1234.5, 0.5, 5, 2, 1000],
    ],
    [
      ['1,234', '1,234,567'],
      [1234, 1234567],
    ],
    [
      ['1,234', '1,5'],
      [1.234, 1.5],
    ],
    [
      ['1.234', '2.500'],
      [1.234, 2.5],
    ],
    [
      ['(5)', '−3', '2-', '１２'],
      [-5, -3, -2, 12],
    ],
    [
      ['$5', '-$1,000.50', '7'],
      [5, -1000.5, 7],
    ],
    [
      ['1.1%', '50 %'],
      [0.011, 0.5],
    ],
    [
      ['5 kg', '2.5 kg'],
      [5, 2.5],
    ],
    [
      ['-inf', '#DIV/0!', 'None', 'n/a', '1'],
      [-Infinity, null, null, null, 1],
    ],
  ])('%j', (fields, numbers) => expect(column(fields)).toEqual(numbers));

  test('any double comes back to the bit, under either decimal mark', async () => {
    const short = fc.tuple(fc.integer(), fc.nat(9)).map(([digits, places]) => digits / 10 ** places);
    const finite = fc
      .double({ noNaN: true, noDefaultInfinity: true })
      .filter((x) => Math.abs(x) < 2 ** 53 || Math.abs(x) >= 1e21);
    await fc.assert(
      fc.property(fc.array(fc.oneof(short, finite)), fc.constantFrom('.', ','), (some, mark) => {
        const values = [0.5, ...some.map((value) => value + 0)];
        expect(
          column(
            values.map((value) => String(value).replace('.', mark)),
            {},
            ';',
          ),
        ).toEqual(values);
      }),
    );
  });

  test('1,234 is settled by an option or by another column, and never guessed', () => {
    refuses(
      () => column(['5', '1,234']),
      /Line 3, column "v".*decimal: '\.' for 1234.*decimal: ',' for 1\.234/,
    );
    refuses(() => column(['1.234'], {}, ';'), /Line 2.*two ways/);
    expect(column(['1,234'], { thousands: ',' })).toEqual([1234]);
    expect(column(['1,234'], { decimal: ',' })).toEqual([1.234]);
    expect(readCsv('a;b\n1.234;0,5').X).toEqual([{ a: 1234, b: 0.5 }]);
    expect(readCsv('a,b\n"1,234",0.5').X).toEqual([{ a: 1234, b: 0.5 }]);
    refuses(() => column(['1.5', '2,5']), /Line 3.*"2,5".*"1.5"/);
    refuses(() => column(['1.5'], { decimal: ',' }), /Line 2.*decimal: ','/);
  });

  test('a stray word names its place and the options that settle it', () => {
    const fields = ['1.5', 'unknown', '2'];
    refuses(
      () => column(fields),
      /Line 3, column "v": "unknown".*missing: \["unknown"\].*columns: \{ "v": 'string' \}/,
    );
    expect(column(fields, { missing: ['unknown'] })).toEqual([1.5, null, 2]);
    expect(column(fields, { columns: { v: 'string' } })).toEqual(fields);
    refuses(() => column(['$1', '$2', '€3']), /Line 4/);
    refuses(() => column(['1%', '2%', '0.03']), /Line 4/);
  });

  test.each([
    [['02134', '10001']],
    [['12345678901234567890', '1']],
    [['1 star', '2 stars', '3 stars']],
    [['1.2.10', '1.3.11']],
    [['None', 'Some', '-']],
    [['DE', 'NA']],
    [[...range(20, String), 'A/5 1', 'PC 2', 'PC 3', 'C.A. 4']],
  ])('%j stays text', (fields) => expect(column(fields)).toEqual(fields));

  test("Excel's guarded codes keep their zeros", () =>
    expect(column(['="007"', '="12"'])).toEqual(['007', '12']));
});

test('missing adds spellings, or replaces them', () => {
  expect(column(['-999.0', '1', 'NA'], { missing: [-999] })).toEqual([null, 1, null]);
  expect(column(['DE', 'NA'], { missing: ['NA'] })).toEqual(['DE', null]);
  expect(column(['NA', 'null', '', '?'], { missing: { only: ['?'] } })).toEqual(['NA', 'null', null, null]);
});

test('booleans are read in any case, and yes and no when declared', () => {
  expect(column(['TRUE', 'False', 'wahr', ''])).toEqual([true, false, true, null]);
  expect(column(['yes', 'no'])).toEqual(['yes', 'no']);
  expect(column(['yes', '0'], { columns: { v: 'boolean' } })).toEqual([true, false]);
  refuses(() => column(['true', 'false', 'maybe']), /Line 4.*true or false/);
});

describe('dates', () => {
  test.each([
    '2026-03-31',
    '2026/3/31',
    '31/03/2026',
    '3/31/26',
    '31.03.2026',
    '31-Mar-26',
    '31st March 2026',
    'Tue, Mar 31, 2026',
  ])('%s', (field) => expect(days([field, 'NA'])).toEqual(['2026-03-31', null]));

  test('a time is in UTC unless it names its zone', () => {
    expect(days(['3/31/2026 12:05 AM', '2026-03-31 14:00:01.5+02:00', '3/31/2026 1:30 pm'])).toEqual([
      '2026-03-31T00:05:00.000Z',
      '2026-03-31T12:00:01.500Z',
      '2026-03-31T13:30:00.000Z',
    ]);
  });

  test('03/04/2026 is settled by an option or by other cells, and never guessed', () => {
    refuses(
      () => column(['01/01/2026', '03/04/2026']),
      /Line 3, column "v".*'dmy' for 2026-04-03.*'mdy' for 2026-03-04/,
    );
    expect(days(['03/04/2026'], { dateOrder: 'mdy' })).toEqual(['2026-03-04']);
    expect(days(['26/04/03'], { dateOrder: 'ymd' })).toEqual(['2026-04-03']);
    expect(days(['03/04/2026', '13/04/2026'])).toEqual(['2026-04-03', '2026-04-13']);
    expect(days(['03.04.2026'])).toEqual(['2026-04-03']);
    expect(readCsv('a,b\n03/04/2026,12/31/2026').X[0].a).toEqual(new Date('2026-03-04'));
    refuses(() => column(['13/04/2026', '04/13/2026']), /Line 3.*dateOrder/);
    refuses(() => column(['2026-02-28', '2026-02-30']), /Line 3.*not a date/);
  });
});

test('the columns of one file read another like it, under the same keys', () => {
  const { columns } = readCsv('zip,size,price\n02134,1,5', { target: 'price' });
  expect(readCsv('Size,ZIP\n2,10001', { columns }).X).toEqual([{ size: 2, zip: '10001' }]);
  refuses(() => readCsv('zip,size\n1,big', { columns }), /Line 2, column "size"/);
  refuses(() => readCsv('zip,sise\n1,2', { columns }), /"size".*"sise"/);
});

test('any text gives a table or an error of our own', async () => {
  const piece = fc.constantFrom(
    ...',,;\n\n\t" .-#a1'.split(''),
    '0',
    '12',
    'NA',
    'Total',
    '1/2/2026',
    'true',
    'sep=',
    '\r',
  );
  const options = fc.constantFrom(
    {},
    { target: 'a' },
    { header: false },
    { header: 2, shortRows: true },
    { header: [] },
    { columns: { a: 'date' } },
  );
  await fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), options, (pieces, given) => {
      let cells;
      try {
        cells = readCsv(pieces.join(''), given).X.flatMap(Object.values);
      } catch (error) {
        return void expect(error).toBeInstanceOf(ThetamlError);
      }
      expect(cells.filter((cell) => cell === undefined || Number.isNaN(cell?.valueOf()))).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});
