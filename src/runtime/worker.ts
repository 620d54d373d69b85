// The whole of a worker. The build inlines this file, with what it imports, as a string.
import { Board } from './board.js';
import type { Kernel } from './tasks.js';

export interface WorkerSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  kernelNames: string[];
  board: SharedArrayBuffer;
  thread: number;
}

export function serve({ module, memory, kernelNames, board: buffer, thread }: WorkerSetup): void {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const board = new Board(buffer);
  let pages = 0;
  // Engines cache a memory's size for each thread; growing by nothing refreshes it.
  const seeGrowth = (): void => {
    if (pages < board.pages) pages = memory.grow(0);
  };
  board.serve(
    kernelNames.map((name) => exports[name] as Kernel),
    thread,
    seeGrowth,
  );
}
