const NOISE = -1;
/** Next to a core row, and not known to be one. */
const BORDER = -2;

/** The clusters of DBSCAN's core rows, as a union-find forest. */
export class DenseRegions {
  /** For a core row, an earlier one of the same cluster, or the row itself if it is the first. */
  readonly #parents: Int32Array;

  constructor(rows: number) {
    this.#parents = new Int32Array(rows).fill(NOISE);
  }

  isCore(row: number): boolean {
    return this.#parents[row] >= 0;
  }

  /**
   * Its neighbours are ids[from, to). Its later duplicates become core with it; others that turn out to be core
   * will make the link themselves.
   */
  addCore(row: number, ids: Int32Array, distances: Float64Array, from: number, to: number): void {
    const parents = this.#parents;
    let root = (parents[row] = row);
    for (let k = from; k < to; k++) {
      const parent = parents[ids[k]];
      if (parent < 0) parents[ids[k]] = distances[k] === 0 && ids[k] > row ? row : BORDER;
      if (parent < 0 || parent === root) continue;
      const other = (parents[ids[k]] = this.#rootOf(parent));
      parents[Math.max(root, other)] = Math.min(root, other);
      root = Math.min(root, other);
    }
  }

  /** Only the core rows are labelled. */
  label(): { labels: Int32Array; cores: number[]; borders: number[] } {
    const labels = this.#parents.slice().fill(NOISE);
    const [cores, borders]: number[][] = [[], []];
    let count = 0;
    this.#parents.forEach((parent, row) => {
      if (parent === BORDER) borders.push(row);
      if (parent < 0) return;
      labels[row] = parent === row ? count++ : labels[parent];
      cores.push(row);
    });
    return { labels, cores, borders };
  }

  #rootOf(row: number): number {
    const parents = this.#parents;
    for (; parents[row] !== row; row = parents[row]) parents[row] = parents[parents[row]];
    return row;
  }
}
