// A consistent conjunction is made of `choices`, and has for each negative example a constraint that the example
// breaks. The choices are the constraints of S, or, until an example is positive, every value of every attribute.
import { CapacityError } from '../../runtime/errors.js';
import type { Work } from '../../runtime/work.js';
import { brokenBy, covers, type Conjunction, type Constraint, type Instance } from './conjunction.js';

const MOST_GENERAL = 10_000;
/** A step is about the work of comparing one constraint with one example. */
const MOST_STEPS = 50_000_000;

export function checkLimit(size: number | bigint, limit: number, what: string): void {
  if (size > limit)
    throw new CapacityError(
      `The limit of ${limit} ${what} is passed. Use more positive examples or fewer attributes.`,
    );
}

export function everyValue(categories: readonly unknown[][]): Conjunction {
  return categories.flatMap((values, column) => values.map((_, code): Constraint => [column, code]));
}

/** G after one more negative example: each member that covers it gains one constraint, in every way that is minimal. */
export function* specialise(
  general: Conjunction[],
  choices: Conjunction,
  negative: Instance,
): Work<Conjunction[]> {
  const kept = general.filter((member) => !covers(member, negative));
  const next = [...kept];
  const broken = brokenBy(choices, negative);
  for (const member of general) {
    if (!covers(member, negative)) continue;
    const has = new Map(member);
    const lacks = ([column, code]: Constraint): boolean => has.get(column) !== code;
    // One constraint short of a kept member, it would become that or something more specific.
    const barred = new Set<Constraint | undefined>();
    for (const other of kept) {
      const first = other.find(lacks);
      if (first === other.findLast(lacks)) barred.add(first);
    }
    for (const constraint of broken)
      if (!has.has(constraint[0]) && !barred.has(constraint))
        next.push([...member, constraint].sort(([a], [b]) => a - b));
    checkLimit(next.length, MOST_GENERAL, 'hypotheses in G');
    yield;
  }
  return next;
}

/** The hypotheses that have all of `fixed`, and any of `free` that constrain different attributes. */
type Block = [fixed: Conjunction, free: Conjunction];

/**
 * Splits the consistent conjunctions into blocks that do not overlap. It branches on a constraint that rules out the
 * negative example with the fewest left. With `singly` it goes on until each block is one hypothesis.
 */
export function* blocksOf(choices: Conjunction, negatives: Instance[], singly = false): Generator<Block> {
  const pending: [...Block, covered: Instance[]][] = [[[], choices, negatives]];
  for (let steps = 0, top; (top = pending.pop());) {
    const [fixed, free, covered] = top;
    steps += (covered.length + 3) * (free.length + 8);
    if (!singly) checkLimit(steps, MOST_STEPS, 'steps in counting the version space');
    let ways = free;
    for (const negative of covered) {
      const broken = brokenBy(free, negative);
      if (broken.length < ways.length) ways = broken;
    }
    const way = ways.at(0);
    if (covered.length === 0 && !(singly && way)) yield [fixed, free];
    else if (way) {
      const [column, code] = way;
      pending.push(
        [
          [...fixed, way],
          free.filter(([other]) => other !== column),
          covered.filter((negative) => negative[column] === code),
        ],
        [fixed, free.filter((other) => other !== way), covered],
      );
    }
  }
}

export function countConsistent(choices: Conjunction, negatives: Instance[]): bigint {
  let count = 0n;
  for (const [, free] of blocksOf(choices, negatives)) {
    // An attribute with k choices multiplies a block by k + 1, which is 2/1 × 3/2 × …
    let [size, k] = [1n, 0n];
    free.forEach(([column], i) => {
      k = i > 0 && free[i - 1][0] === column ? k + 1n : 1n;
      size += size / k;
    });
    count += size;
  }
  return count;
}
