// What each query has found so far. Points are ordered by distance, then by row number, so the outcome does not
// depend on the order in which they are offered. A full list of the nearest is a heap with the worst on top.
import { measureStrip } from '../machine/distance';
import { lesser } from '../machine/integer';
import { atF64, atI32, getF64, getI32, setF64, setI32 } from '../machine/memory';
import { addressIn, countIn } from '../words';
import { distanceFrom, floorOf, reachOf } from './metric';
import { measureOf, pointOf, queryOf, Real, realIn, Search } from './search';

function distancesOf(search: usize, i: i32): usize {
  return atF64(addressIn(search, Search.distances), i * countIn(search, Search.capacity));
}

function foundBy(search: usize, i: i32): usize {
  return atI32(addressIn(search, Search.found), i * countIn(search, Search.capacity));
}

export function reachFor(search: usize, i: i32): f64 {
  return getF64(addressIn(search, Search.reaches), i);
}

export function begin(search: usize, i: i32): void {
  setI32(addressIn(search, Search.counts), i, 0);
  setF64(addressIn(search, Search.reaches), i, reachOf(search, realIn(search, Real.radius)));
}

function precedes(distance: f64, id: i32, otherDistance: f64, otherId: i32): boolean {
  return distance < otherDistance || (distance == otherDistance && id < otherId);
}

/** Whether query i may want a point whose measure is `value` or more, and whose row number is `id` or more. */
export function mayWant(search: usize, i: i32, value: f64, id: i32): boolean {
  if (value > reachFor(search, i)) return false;
  if (countIn(search, Search.byRadius) == 1) return true;
  if (getI32(addressIn(search, Search.counts), i) < countIn(search, Search.capacity)) return true;
  return id < getI32(foundBy(search, i), 0) || floorOf(search, value) < getF64(distancesOf(search, i), 0);
}

/** Offers query i the points of a strip. `scratch` holds 8 values and a row. */
export function offerStrip(search: usize, i: i32, strip: i32, scratch: usize): void {
  const first = strip << 3;
  const lanes = lesser(8, countIn(search, Search.count) - first);
  const ids = atI32(addressIn(search, Search.ids), first);
  // A query that has found its fill of duplicates wants only earlier rows, and need not measure the others.
  let lane = 0;
  while (!mayWant(search, i, 0, getI32(ids, lane))) if (++lane == lanes) return;
  const query = queryOf(search, i);
  measureStrip(measureOf(search), query, pointOf(search, first), countIn(search, Search.cols), scratch);
  let reach = reachFor(search, i);
  for (; lane < lanes; lane++) {
    const value = getF64(scratch, lane);
    if (value > reach || !mayWant(search, i, value, getI32(ids, lane))) continue;
    const distance = distanceFrom(search, value, query, pointOf(search, first + lane), atF64(scratch, 8));
    offer(search, i, distance, getI32(ids, lane));
    reach = reachFor(search, i);
  }
}

export function offer(search: usize, i: i32, distance: f64, id: i32): void {
  if (distance > realIn(search, Real.radius)) return;
  const capacity = countIn(search, Search.capacity);
  const counts = addressIn(search, Search.counts);
  const count = getI32(counts, i);
  const distances = distancesOf(search, i);
  const found = foundBy(search, i);
  const byRadius = countIn(search, Search.byRadius) == 1;
  if (count < capacity || byRadius) {
    setI32(counts, i, count + 1);
    if (count >= capacity) return;
    setF64(distances, count, distance);
    setI32(found, count, id);
    if (byRadius || count + 1 < capacity) return;
    makeHeap(distances, found, capacity);
  } else {
    if (!precedes(distance, id, getF64(distances, 0), getI32(found, 0))) return;
    sink(distances, found, capacity, 0, distance, id);
  }
  setF64(addressIn(search, Search.reaches), i, reachOf(search, getF64(distances, 0)));
}

export function finish(search: usize, i: i32): void {
  const count = getI32(addressIn(search, Search.counts), i);
  if (countIn(search, Search.sorts) == 0 || count > countIn(search, Search.capacity)) return;
  const distances = distancesOf(search, i);
  const found = foundBy(search, i);
  if (countIn(search, Search.byRadius) == 1) makeHeap(distances, found, count);
  for (let last = count - 1; last > 0; last--) {
    const distance = getF64(distances, last);
    const id = getI32(found, last);
    setF64(distances, last, getF64(distances, 0));
    setI32(found, last, getI32(found, 0));
    sink(distances, found, last, 0, distance, id);
  }
}

function makeHeap(distances: usize, found: usize, count: i32): void {
  for (let at = (count >> 1) - 1; at >= 0; at--)
    sink(distances, found, count, at, getF64(distances, at), getI32(found, at));
}

/** Puts a point into the hole `at` of a heap, or below it. */
function sink(distances: usize, found: usize, count: i32, at: i32, distance: f64, id: i32): void {
  for (let child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
    const next = lesser(child + 1, count - 1);
    if (
      precedes(getF64(distances, child), getI32(found, child), getF64(distances, next), getI32(found, next))
    )
      child = next;
    if (!precedes(distance, id, getF64(distances, child), getI32(found, child))) break;
    setF64(distances, at, getF64(distances, child));
    setI32(found, at, getI32(found, child));
  }
  setF64(distances, at, distance);
  setI32(found, at, id);
}
