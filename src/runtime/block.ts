/** A matrix in a workspace. Entry (i, j) lies i * rowStep + j * colStep values after `address`. */
export class Block {
  constructor(
    readonly address: number,
    readonly rows: number,
    readonly cols: number,
    readonly rowStep = cols,
    readonly colStep = 1,
  ) {}

  /** The transpose, over the same memory. */
  get t(): Block {
    return new Block(this.address, this.cols, this.rows, this.colStep, this.rowStep);
  }

  /** Whether the entries follow one another, row by row, with no gaps. */
  get isDense(): boolean {
    return (this.colStep === 1 || this.cols === 1) && (this.rowStep === this.cols || this.rows === 1);
  }

  /** The address of entry (i, j). */
  at(i: number, j = 0): number {
    return this.address + 8 * (i * this.rowStep + j * this.colStep);
  }

  /** The part that starts at (i, j); by default all that lies below and to the right. */
  part(i: number, j: number, rows = this.rows - i, cols = this.cols - j): Block {
    return new Block(this.at(i, j), rows, cols, this.rowStep, this.colStep);
  }

  rowRange(from: number, to = this.rows): Block {
    return this.part(from, 0, to - from);
  }

  colRange(from: number, to = this.cols): Block {
    return this.part(0, from, this.rows, to - from);
  }

  /** The diagonal, as a column. */
  diagonal(): Block {
    return new Block(this.address, Math.min(this.rows, this.cols), 1, this.rowStep + this.colStep);
  }

  /** The rows in reverse order. */
  upsideDown(): Block {
    return new Block(this.at(this.rows - 1), this.rows, this.cols, -this.rowStep, this.colStep);
  }
}
