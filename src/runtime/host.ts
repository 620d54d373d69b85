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
