// The whole of a worker. The build inlines this file, with what it imports, as a string.
import { Board } from './board.js';
import type { Kernel } from './tasks.js';

export interface WorkerSetup {
  /** In the order that numbers their kernels. */
  kits: { module: WebAssembly.Module; names: string[] }[];
  memory: WebAssembly.Memory;
  board: SharedArrayBuffer;
  thread: number;
}

export function serve({ kits, memory, board: buffer, thread }: WorkerSetup): void {
  const kernels = kits.flatMap(({ module, names }) => {
    const { exports } = new WebAssembly.Instance(module, { env: { memory } });
    return names.map((name) => exports[name] as Kernel);
  });
  const board = new Board(buffer);
  let pages = 0;
  // Engines cache a memory's size for each thread; growing by nothing refreshes it.
  const seeGrowth = (): void => {
    if (pages < board.pages) pages = memory.grow(0);
  };
  board.serve(kernels, thread, seeGrowth);
}
