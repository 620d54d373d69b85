// The one encoding under both save formats. JSON's own values stand for themselves; anything else is an
// object with a tag under the key `$`. The formats differ only in where they put the bytes of typed arrays.
import { InputError } from '../../runtime/errors.js';
import { describe, isPlainObject, isRecord } from '../describe.js';
import { Matrix } from '../matrix.js';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An estimator taken apart. `state` is null before `fit`. */
export interface Parts {
  type: string;
  options: unknown;
  state: unknown;
}

const ARRAY_TYPES = {
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
};
const SPECIAL_NUMBERS = ['NaN', 'Infinity', '-Infinity', '-0'];

export interface Writer {
  /** Takes an array's bytes, and returns what stands for them in the tree. */
  store(bytes: Uint8Array): Json;
  /** The parts of `value`, if it is an estimator. */
  partsOf(value: object): Parts | undefined;
}

export interface Reader {
  /** The inverse of `store`, as a buffer of their own. */
  fetch(stored: unknown): ArrayBuffer;
  assemble(parts: Parts): unknown;
}

export function encodeParts(
  { type, options, state }: Parts,
  writer: Writer,
): { type: string; options: Json; state: Json } {
  return { type, options: encode(options, writer, `${type}.options`), state: encode(state, writer, type) };
}

function encode(value: unknown, writer: Writer, path: string): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $: 'Number', value: '-0' };
    return Number.isFinite(value) ? value : { $: 'Number', value: String(value) };
  }
  const encoded = typeof value === 'object' ? encodeObject(value, writer, path) : undefined;
  if (encoded !== undefined) return encoded;
  const cure =
    typeof value === 'object'
      ? 'A class of your own needs a static type, toJSON and a static fromJSON.'
      : 'Leave it out, or use a named choice for it.';
  throw new InputError(`${path} is ${describe(value)}, which cannot be saved. ${cure}`);
}

function encodeObject(value: object, writer: Writer, path: string): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => encode(item, writer, path));
  if (value instanceof Map) return { $: 'Map', entries: encode([...value], writer, path) };
  if (value instanceof Date) return { $: 'Date', time: encode(value.getTime(), writer, path) };
  if (value instanceof Matrix)
    return { $: 'Matrix', rows: value.rows, cols: value.cols, data: encode(value.data, writer, path) };
  for (const [name, ArrayType] of ArrayBuffer.isView(value) ? Object.entries(ARRAY_TYPES) : []) {
    if (value instanceof ArrayType)
      return {
        $: name,
        bytes: writer.store(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)),
      };
  }
  const parts = writer.partsOf(value);
  if (parts) return { $: 'Estimator', ...encodeParts(parts, writer) };
  if (!isPlainObject(value)) return undefined;
  const fields = mapFields(value, (item, key) => encode(item, writer, `${path}.${key}`));
  return Object.hasOwn(value, '$') ? { $: 'Object', entries: Object.entries(fields) } : fields;
}

/** Spreading defines own keys, so even `__proto__` is only data. It is several times faster than Object.fromEntries. */
function mapFields<Value>(
  record: object,
  change: (item: unknown, key: string) => Value,
): Record<string, Value> {
  const fields: Record<string, unknown> = { ...record };
  for (const key of Object.keys(fields)) fields[key] = change(fields[key], key);
  return fields as Record<string, Value>;
}

export function damaged(reason: string, cause?: unknown): InputError {
  return new InputError(`The saved model is damaged: ${reason}. Save it again from the fitted model.`, {
    cause,
  });
}

export function decodeParts(node: Record<string, unknown>, reader: Reader): unknown {
  if (typeof node.type !== 'string') throw damaged('it names no type');
  return reader.assemble({
    type: node.type,
    options: decode(node.options, reader),
    state: decode(node.state, reader),
  });
}

function decode(node: unknown, reader: Reader): unknown {
  if (Array.isArray(node)) return node.map((item) => decode(item, reader));
  if (!isRecord(node)) return node;
  if (!Object.hasOwn(node, '$')) return mapFields(node, (item) => decode(item, reader));

  const tag = node.$;
  if (tag === 'Number' && SPECIAL_NUMBERS.includes(node.value as string)) return Number(node.value);
  if (tag === 'Map') return new Map(decodeEntries(node.entries, reader));
  if (tag === 'Object') return Object.fromEntries(decodeEntries(node.entries, reader));
  if (tag === 'Estimator') return decodeParts(node, reader);
  if (tag === 'Date') {
    const time = decode(node.time, reader);
    if (typeof time === 'number') return new Date(time);
  }
  if (tag === 'Matrix') {
    const data = decode(node.data, reader);
    if (data instanceof Float64Array) return new Matrix(node.rows as number, node.cols as number, data);
  }
  if (typeof tag === 'string' && Object.hasOwn(ARRAY_TYPES, tag)) {
    return new ARRAY_TYPES[tag as keyof typeof ARRAY_TYPES](reader.fetch(node.bytes));
  }
  throw damaged(`a value tagged with ${describe(tag)} cannot be read`);
}

function decodeEntries(node: unknown, reader: Reader): [string, unknown][] {
  const entries = decode(node, reader);
  if (Array.isArray(entries) && entries.every((entry) => Array.isArray(entry) && entry.length === 2))
    return entries as [string, unknown][];
  throw damaged('its entries are not pairs');
}
