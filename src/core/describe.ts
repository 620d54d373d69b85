/** A value as an error message shows it: short, and with its type plain to see. */
export function describe(value: unknown): string {
  if (typeof value === 'string')
    return `the string ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
  if (typeof value === 'bigint') return `the BigInt ${value}n`;
  if (typeof value === 'function') return 'a function';
  if (isList(value)) return `a list of ${counted(value.length, 'value')}`;
  if (value instanceof Date) return 'a Date';
  if (!isRecord(value)) return String(value);
  if (value instanceof Promise) return 'a Promise that was not awaited';
  if (value instanceof RegExp) return 'a RegExp';
  if (typeof value.fit === 'function') return 'an estimator';
  return isList(value.data) && 'cols' in value ? 'a matrix' : 'an object';
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** Whether `value` is an instance of no class. */
export function isPlainObject(value: object): boolean {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
}

/** The one of `names` that `typed` most likely means, ignoring case and underscores. */
export function nearestName(typed: string, names: string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');
  const target = plain(typed.slice(0, 100));
  const distances = names.map((name) => editDistance(target, plain(name)));
  const least = Math.min(...distances);
  return least <= Math.min(target.length - 1, Math.ceil(target.length / 3))
    ? names[distances.indexOf(least)]
    : undefined;
}

export function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++)
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}
