import { option, type Option } from './options.js';
import { integer } from './rules.js';

/** The option that seeds a generator. It defaults to 0, so that the same program gives the same result. */
export function randomState(): Option<number> {
  return option(integer(0, 2 ** 32 - 1), 0);
}

/** MurmurHash3's finaliser: a bijection of 32-bit words that sends neighbours far apart. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** The seed of an ensemble's member, from the ensemble's own and the member's place in it. */
export function memberSeed(seed: number, index: number): number {
  return scramble(scramble(seed) + Math.imul(index + 1, 0x9e3779b9) + 1) >>> 0;
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** The library's one source of randomness: Blackman and Vigna's xoshiro128**. */
export class Random {
  readonly #state: Int32Array;
  #spareNormal = NaN;

  constructor(seed: number) {
    this.#state = Int32Array.from([1, 2, 3, 4], (i) => scramble(scramble(seed) + Math.imul(i, 0x9e3779b9)));
  }

  /** 32 random bits, as an unsigned number. */
  word(): number {
    const state = this.#state;
    const result = Math.imul(rotateLeft(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotateLeft(state[3], 11);
    return result >>> 0;
  }

  /** Uniform in [0, 1), with 53 random bits. */
  uniform(): number {
    return ((this.word() >>> 5) * 2 ** 26 + (this.word() >>> 6)) / 2 ** 53;
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  /** Standard normal, by Marsaglia's polar method, which makes two at a time. */
  normal(): number {
    const spare = this.#spareNormal;
    this.#spareNormal = NaN;
    if (!Number.isNaN(spare)) return spare;
    for (;;) {
      const u = 2 * this.uniform() - 1;
      const v = 2 * this.uniform() - 1;
      const radius = u * u + v * v;
      if (radius === 0 || radius >= 1) continue;
      const stretch = Math.sqrt((-2 * Math.log(radius)) / radius);
      this.#spareNormal = v * stretch;
      return u * stretch;
    }
  }

  /** Shuffles `items` in place, and returns them. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const held = items[i];
      items[i] = items[j];
      items[j] = held;
    }
    return items;
  }
}
