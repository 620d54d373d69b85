// Arrays cross between processes as raw float64 files, one NAME.f64 each, in a folder.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

export function writeArrays(folder, arrays) {
  mkdirSync(folder, { recursive: true });
  for (const [name, values] of Object.entries(arrays)) {
    writeFileSync(
      join(folder, `${name}.f64`),
      values instanceof Float64Array ? values : new Float64Array(values),
    );
  }
}

function readDoubles(path) {
  const bytes = readFileSync(path);
  // Only a small Buffer, from Node's pool, can be unaligned. Copying a large one would raise peak memory.
  const { buffer, byteOffset } = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  return new Float64Array(buffer, byteOffset, bytes.length / 8);
}

export function readArrays(folder) {
  const read = (file) => readDoubles(join(folder, file));
  return Object.fromEntries(readdirSync(folder).map((file) => [basename(file, '.f64'), read(file)]));
}

/** Lends `work` a temporary folder, removed afterwards or when the process exits. */
export async function withScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'thetaml-bench-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    return await work(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}
