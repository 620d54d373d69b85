// What differs between Node, Deno, Bun and browsers. Node's modules are reached through
// `process.getBuiltinModule`, so that bundlers see no `node:` import.

interface NodeWorker {
  on(event: 'error', listener: () => void): void;
  unref(): void;
}

interface NodeModules {
  'node:os': { availableParallelism(): number };
  'node:worker_threads': { Worker: new (script: string, options: object) => NodeWorker };
}

interface Host {
  process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] };
  navigator?: { hardwareConcurrency?: number };
  crossOriginIsolated?: boolean;
  setImmediate?: (callback: () => void) => void;
  Deno?: { unrefTimer(timer: unknown): void };
  Bun?: { gc(synchronously: boolean): void };
}

const host = globalThis as Host;

function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return host.process?.getBuiltinModule?.(name);
}

export function coreCount(): number {
  return host.navigator?.hardwareConcurrency ?? nodeModule('node:os')?.availableParallelism() ?? 1;
}

/** Browsers let workers share memory only on cross-origin isolated pages. */
export function canShareMemory(): boolean {
  return (
    typeof SharedArrayBuffer === 'function' &&
    (host.crossOriginIsolated === true || !!host.process?.getBuiltinModule)
  );
}

/** Starts a worker that runs `script`, then calls `thetaml.serve(setup)`. It never keeps the process alive. */
export function startWorker(script: string, setup: object): void {
  const threads = nodeModule('node:worker_threads');
  if (threads) {
    const start = `thetaml.serve(process.getBuiltinModule('node:worker_threads').workerData)`;
    // Without the parent's flags and environment, its loaders and preloaded modules stay out.
    const worker = new threads.Worker(script + start, {
      eval: true,
      workerData: setup,
      execArgv: [],
      env: {},
      // V8 ends the whole process if it cannot reserve this range, which is 128 MiB or more by default.
      resourceLimits: { codeRangeSizeMb: 8 },
    });
    worker.on('error', ignore);
    worker.unref();
    return;
  }
  const start = 'onmessage = ({ data }) => { thetaml.serve(data); close(); }';
  const url = URL.createObjectURL(new Blob([script, start], { type: 'text/javascript' }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onerror = (event): void => {
    event.preventDefault();
  };
  worker.postMessage(setup);
}

function ignore(): void {
  // The caller takes the tasks of a worker that failed to start.
}

/** Resolves after the event loop has had a turn, without the delay that browsers add to nested timers. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (host.setImmediate) {
      host.setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** A timer that does not keep the process alive. */
export function whenIdle(callback: () => void, milliseconds: number): void {
  const timer = setTimeout(callback, milliseconds) as number | { unref(): void };
  if (typeof timer === 'object') timer.unref();
  else host.Deno?.unrefTimer(timer);
}

/** Twice the growth in array buffers at which V8 starts a collection. */
const FIRST_PRESSURE_BYTES = 2 ** 27;
const MOST_PRESSURE_BYTES = 2 ** 30;
const COLLECTION_MILLISECONDS = 250;

/**
 * Gets the host to collect `garbage`, which an idle program would otherwise keep indefinitely. Engines collect when
 * array buffers grow, so this makes ever larger ones until it works. Their pages are never touched, and take no RAM.
 */
export function hastenCollection(garbage: object): void {
  let collected = false;
  const registry = new FinalizationRegistry<boolean>((isGarbage) => (collected ||= isGarbage));
  registry.register(garbage, true);
  const press = (bytes: number): void => {
    if (collected || bytes > MOST_PRESSURE_BYTES) return;
    try {
      if (host.Bun) host.Bun.gc(true);
      // Minifiers drop a buffer that is passed to nothing.
      else registry.register(new ArrayBuffer(bytes), false);
    } catch {
      // A host collects before it refuses memory.
      return;
    }
    whenIdle(press.bind(null, 2 * bytes), COLLECTION_MILLISECONDS);
  };
  whenIdle(press.bind(null, FIRST_PRESSURE_BYTES), 0);
}
