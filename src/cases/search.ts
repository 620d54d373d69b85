// The k most similar cases, exactly. Similarity is 1 − Σ w·loss / Σ w over the attributes that both sides have, so it
// is at most 1 − (the loss so far) / (the query's whole weight). Cases go in blocks, an attribute at a time, and those
// that can no longer reach the kth best drop out: most are gone after two or three attributes.
import { lossBetween, lossOf, type Probe } from './attribute.js';

export interface Found {
  index: number;
  similarity: number;
  /** The weight of the attributes that were compared. */
  shared: number;
}

const BLOCK = 256;
/** Keeps rounding from dropping a case that ties. */
const SLACK = 1e-9;

/** Of equally similar cases, the one compared on more comes first, and then the earlier. */
function byRank(a: Found, b: Found): number {
  return b.similarity - a.similarity || b.shared - a.shared || a.index - b.index;
}

/** The cases of a block that are still in the race, with the loss and the shared weight of each. */
class Race {
  readonly indices = new Int32Array(BLOCK);
  readonly losses = new Float64Array(BLOCK);
  readonly shares = new Float64Array(BLOCK);

  /** Adds an attribute to the first `alive` cases, and returns how many are left with a loss of `most` or less. */
  narrow(probe: Probe, alive: number, most: number): number {
    const { indices, losses, shares } = this;
    const { value, range, custom, attribute } = probe;
    const { weight, values } = attribute;
    let kept = 0;
    for (let s = 0; s < alive; s++) {
      const index = indices[s];
      const loss = custom ? custom(index) : lossBetween(values[index], value, range);
      let total = losses[s];
      let shared = shares[s];
      if (!Number.isNaN(loss)) {
        total += weight * loss;
        shared += weight;
      }
      shares[kept] = shared;
      losses[kept] = total;
      indices[kept] = index;
      // Without a branch, which would be mispredicted half of the time.
      kept += +(total <= most);
    }
    return kept;
  }
}

/** Kept between searches. It is taken while in use, since a user's similarity may itself search. */
let spare: Race | undefined;

const SAMPLE = 32;

/** First the attributes that lose the most on a sample of the cases; last a user's functions, which are slow. */
function byPromise(probes: Probe[], count: number): Probe[] {
  if (count <= BLOCK) return probes;
  const promises = probes.map((probe) => {
    let loss = probe.custom ? -1 : 0;
    for (let s = 0; s < SAMPLE && !probe.custom; s++)
      loss += lossOf(probe, Math.floor((s * count) / SAMPLE)) || 0;
    return { probe, promise: probe.attribute.weight * loss };
  });
  return promises.sort((a, b) => b.promise - a.promise).map(({ probe }) => probe);
}

export function search(given: Probe[], count: number, k: number): Found[] {
  const race = spare ?? new Race();
  spare = undefined;
  const { indices, losses, shares } = race;
  const probes = byPromise(given, count);
  const whole = probes.reduce((sum, probe) => sum + probe.attribute.weight, 0);
  let best: Found[] = [];
  let last: Found | undefined;
  for (let from = 0; from < count; from += BLOCK) {
    let alive = Math.min(BLOCK, count - from);
    for (let s = 0; s < alive; s++) {
      indices[s] = from + s;
      losses[s] = shares[s] = 0;
    }
    const most = (1 - (last?.similarity ?? 0) + SLACK) * whole;
    for (let p = 0; p < probes.length && alive > 0; p++) alive = race.narrow(probes[p], alive, most);
    for (let s = 0; s < alive; s++) {
      const found = {
        index: indices[s],
        similarity: shares[s] > 0 ? 1 - losses[s] / shares[s] : 0,
        shared: shares[s],
      };
      if (last && byRank(found, last) > 0) continue;
      if (best.push(found) < 2 * k) continue;
      best = best.sort(byRank).slice(0, k);
      last = best[k - 1];
    }
  }
  spare = race;
  return best.sort(byRank).slice(0, k);
}
