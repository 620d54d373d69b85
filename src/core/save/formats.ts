// The two forms of a saved model.
//
// JSON:  { format, version, type, options, state }, with each typed array's bytes in base64.
// Bytes: "THML", the length of that JSON as a little-endian u32, the JSON in UTF-8, then the typed arrays'
//        bytes in the order in which the JSON mentions them. There, each is represented by its length.
import { CapacityError, InputError, ThetamlError } from '../../runtime/errors.js';
import { describe, isRecord } from '../describe.js';
import {
  damaged,
  decodeParts,
  encodeParts,
  type Json,
  type Parts,
  type Reader,
  type Writer,
} from './tree.js';

const VERSION = 1;
const MAGIC = 0x4c4d4854;
const PREFIX_BYTES = 8;
/** As base64, just under the longest string that V8 can make. */
const MOST_JSON_BYTES = 360 * 2 ** 20;

export interface SavedModel {
  format: 'thetaml';
  version: number;
  type: string;
  options: Json;
  state: Json;
}

/** What `toJSON` or `toBytes` returned, or the former as text. */
export type Saved = SavedModel | string | Uint8Array | ArrayBuffer;

function write(parts: Parts, writer: Writer): SavedModel {
  return { format: 'thetaml', version: VERSION, ...encodeParts(parts, writer) };
}

export function writeJson(parts: Parts, partsOf: Writer['partsOf']): SavedModel {
  let total = 0;
  const store = (bytes: Uint8Array): string => {
    total += bytes.length;
    if (total > MOST_JSON_BYTES)
      throw new CapacityError('This model is over 360 MiB, too large for a string. Save it with toBytes().');
    return bytes.toBase64();
  };
  return write(parts, { store, partsOf });
}

export function writeBytes(parts: Parts, partsOf: Writer['partsOf']): Uint8Array<ArrayBuffer> {
  const arrays: Uint8Array[] = [];
  const store = (bytes: Uint8Array): number => {
    arrays.push(bytes);
    return bytes.length;
  };
  const header = new TextEncoder().encode(JSON.stringify(write(parts, { store, partsOf })));
  const pieces = [header, ...arrays];
  const file = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, PREFIX_BYTES));
  const prefix = new DataView(file.buffer);
  prefix.setUint32(0, MAGIC, true);
  prefix.setUint32(4, header.length, true);
  let at = PREFIX_BYTES;
  for (const piece of pieces) {
    file.set(piece, at);
    at += piece.length;
  }
  return file;
}

/** Reads either form. Whatever goes wrong on the way is the fault of the input, and is reported so. */
export function readSaved(saved: unknown, assemble: Reader['assemble']): unknown {
  if (typeof saved === 'string' && /^[^{]{1,300}\.\w+$/.test(saved))
    throw new InputError('Loading takes what the file holds, and got its name. Pass readFileSync(path).');
  try {
    if (saved instanceof ArrayBuffer) return readBytes(new Uint8Array(saved), assemble);
    if (ArrayBuffer.isView(saved))
      return readBytes(new Uint8Array(saved.buffer, saved.byteOffset, saved.byteLength), assemble);
    const root: unknown = typeof saved === 'string' ? JSON.parse(saved.trim()) : saved;
    return readRoot(root, { fetch: (stored) => Uint8Array.fromBase64(stored as string).buffer, assemble });
  } catch (error) {
    throw error instanceof ThetamlError ? error : damaged(String(error), error);
  }
}

function readBytes(file: Uint8Array, assemble: Reader['assemble']): unknown {
  const prefix = new DataView(file.buffer, file.byteOffset, file.length);
  // A JSON file that was read without naming an encoding.
  if (file.length < PREFIX_BYTES || prefix.getUint32(0, true) !== MAGIC)
    return readSaved(new TextDecoder().decode(file), assemble);

  let at = PREFIX_BYTES;
  const fetch = (length: unknown): ArrayBuffer => {
    if (!Number.isInteger(length) || (length as number) < 0 || at + (length as number) > file.length)
      throw damaged('it ends too early');
    return file.slice(at, (at += length as number)).buffer;
  };
  const root: unknown = JSON.parse(
    new TextDecoder('utf-8', { fatal: true }).decode(fetch(prefix.getUint32(4, true))),
  );
  const model = readRoot(root, { fetch, assemble });
  if (at < file.length) throw damaged('it goes on after its end');
  return model;
}

function readRoot(root: unknown, reader: Reader): unknown {
  if (!isRecord(root) || root.format !== 'thetaml') {
    throw new InputError(
      `This is not a saved thetaml model, but ${describe(root)}. Pass what toJSON() or toBytes() returned.`,
    );
  }
  if (root.version !== VERSION) {
    const found = `The saved model has format version ${describe(root.version)}, and this release reads version ${VERSION}`;
    throw new InputError(`${found}. If it was saved by a later release, upgrade thetaml.`);
  }
  return decodeParts(root, reader);
}
