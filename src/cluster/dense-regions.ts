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

  /** Its neighbours are ids[from, to). Those that turn out to be core later will make the link themselves. */
  addCore(row: number, ids: Int32Array, from: number, to: number): void {
    const parents = this.#parents;
    let root = (parents[row] = row);
    for (let k = from; k < to; k++) {
      const parent = parents[ids[k]];
      if (parent === NOISE) parents[ids[k]] = BORDER;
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
