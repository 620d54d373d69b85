// A hash table that numbers runs of UTF-16 code units. A Map would need a string made for every word read.
import { grown } from './grown.js';

/** Code units passed as the arguments of one call. */
const MOST_ARGUMENTS = 4096;

export function spell(units: Uint16Array, start: number, end: number): string {
  let text = '';
  for (; start < end; start += MOST_ARGUMENTS) {
    const part = units.subarray(start, Math.min(end, start + MOST_ARGUMENTS));
    text += String.fromCharCode.apply(null, part as unknown as number[]);
  }
  return text;
}

export class Lexicon {
  /** Terms are numbered from 0, in the order of their arrival. */
  size = 0;
  /** Term `id` is the code units from bounds[id] up to bounds[id + 1]. */
  #units = new Uint16Array(32);
  #bounds = new Int32Array(16);
  /** Pairs of a hash and its term's id + 1, or zeros. At most half are taken. */
  #slots = new Int32Array(16);
  /** Random, so that no text can be written to collide. Ids do not depend on it. */
  readonly #seed = (Math.random() * 2 ** 30) | 0;

  constructor(terms: Iterable<string> = []) {
    let units = new Uint16Array(32);
    for (const term of terms) {
      units = grown(units, term.length);
      for (let i = 0; i < term.length; i++) units[i] = term.charCodeAt(i);
      this.idOf(units, 0, term.length, true);
    }
  }

  termOf(id: number): string {
    return spell(this.#units, this.#bounds[id], this.#bounds[id + 1]);
  }

  /** The id of text[start, end). An unknown term is given the next one if `adds`, and -1 otherwise. */
  idOf(text: Uint16Array, start: number, end: number, adds: boolean): number {
    let hash = this.#seed;
    for (let i = start; i < end; i++) {
      hash = Math.imul(hash ^ text[i], 0x2c1b3c6d);
      hash ^= hash >>> 15;
    }
    const slots = this.#slots;
    const units = this.#units;
    const mask = slots.length - 2;
    for (let at = hash & mask; ; at = (at + 2) & mask) {
      const id = slots[at + 1] - 1;
      if (id < 0) return adds ? this.#add(text, start, end, hash) : -1;
      if (slots[at] !== hash) continue;
      const shift = this.#bounds[id] - start;
      if (this.#bounds[id + 1] !== end + shift) continue;
      let i = start;
      while (i < end && units[i + shift] === text[i]) i++;
      if (i === end) return id;
    }
  }

  #add(text: Uint16Array, start: number, end: number, hash: number): number {
    const id = this.size++;
    let used = this.#bounds[id];
    const units = (this.#units = grown(this.#units, used + end - start));
    while (start < end) units[used++] = text[start++];
    (this.#bounds = grown(this.#bounds, id + 2))[id + 1] = used;
    this.#place(hash, id + 1);
    const old = this.#slots;
    if (4 * this.size > old.length) {
      this.#slots = new Int32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 2) if (old[at + 1]) this.#place(old[at], old[at + 1]);
    }
    return id;
  }

  #place(hash: number, entry: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = hash & mask;
    while (slots[at + 1]) at = (at + 2) & mask;
    slots[at] = hash;
    slots[at + 1] = entry;
  }
}
