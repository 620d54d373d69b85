// What the dense and the sparse search have in common.
import { Search } from '../../assembly/distance/search.js';
import type { Rows } from '../core/rows.js';
import type { Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';

/** @internal */
export type SearchFields = Partial<Record<keyof typeof Search, number>>;

/** @internal Points that are ready in a workspace. */
export interface Searcher {
  /** The fields of a search that describe the points. */
  points: SearchFields;
  /** Copies in rows [from, to) of the queries, and gives their address. */
  load(queries: Rows, from: number, to: number): number;
  /** Runs a search for that many queries. */
  run(search: number, height: number): Work;
}

/** @internal A search record. A kernel reads only the fields that concern it, so the others may be left out. */
export function putSearch(ws: Workspace<object>, ...parts: SearchFields[]): number {
  const address = ws.bytes(4 * (Search.reaches + 1));
  const { ints } = ws;
  for (const part of parts)
    for (const name in part)
      ints[address / 4 + Search[name as keyof SearchFields]] = part[name as keyof SearchFields] ?? 0;
  return address;
}

/** Memory that stays resident between calls, and whose filling is long work. */
export class Kept {
  #key: object | null = null;

  /** Its address. Work that overlaps an unfinished `fill`, or follows a cancelled one, fills memory of its own. */
  *enter(ws: Workspace, bytes: number, fill: (address: number) => Work): Work<number> {
    const key = this.#key ?? {};
    const address = ws.resident(key, bytes, () => (this.#key = null));
    if (this.#key !== key) yield* fill(address);
    this.#key = key;
    return address;
  }
}

/** Room for what `height` queries find. */
export function lendResults(
  ws: Workspace,
  height: number,
  capacity: number,
): Record<'capacity' | 'distances' | 'found' | 'counts' | 'reaches', number> {
  const distances = ws.floats(2 * height * (capacity + 1));
  const reaches = distances + 8 * height * capacity;
  const found = reaches + 8 * height;
  return { capacity, distances, reaches, found, counts: found + 4 * height * capacity };
}
