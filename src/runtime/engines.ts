// Which engine runs the next job, and when an engine's memory goes back to the host.
import { portableBackend, RESERVED_PAGES, wasmBackend } from './backend.js';
import { Engine } from './engine.js';
import { ThetamlError } from './errors.js';
import { hastenCollection, whenIdle } from './host.js';
import { settings, type Settings } from './settings.js';

/** An engine whose memory has grown past this is let go once no job has needed that much for a while. */
const LARGE_BYTES = 32 * 2 ** 20;
const IDLE_MILLISECONDS = 1000;

const engines: { wasm?: Engine; js?: Engine } = {};
let wasmFailure: { cause: unknown } | undefined;
const watched = new WeakSet<Engine>();

function startWasm(): Engine | undefined {
  try {
    if (!wasmFailure) engines.wasm = new Engine(wasmBackend(settings.wasmModule));
  } catch (cause) {
    wasmFailure = { cause };
  }
  return engines.wasm;
}

export function currentEngine(): Engine {
  const wasm = settings.backend === 'js' ? undefined : (engines.wasm ?? startWasm());
  if (wasm) return wasm;
  if (settings.backend === 'wasm') {
    const cure = `Use configure({ backend: 'auto' }) to fall back, or pass a compiled wasmModule.`;
    throw new ThetamlError(
      `The Wasm backend cannot start here (${String(wasmFailure?.cause)}). ${cure}`,
      wasmFailure,
    );
  }
  return (engines.js ??= new Engine(portableBackend()));
}

/** Jobs already running keep the engine that they started on. */
export function changeSettings(changes: Partial<Settings>): void {
  const { threads, wasmModule } = settings;
  Object.assign(settings, changes);
  if (settings.threads !== threads) engines.wasm?.dismissWorkers();
  if (settings.wasmModule !== wasmModule) {
    retireWasm();
    wasmFailure = undefined;
  }
}

/** Called as a job ends. A large memory goes back to the host once it has been idle for a while. */
export function watchMemory(engine: Engine): void {
  if (watched.has(engine) || engine.heap.byteLength < LARGE_BYTES) return;
  watched.add(engine);
  engine.highWater = 0;
  whenIdle(() => {
    watched.delete(engine);
    if (engine.lent > 0 || engine.highWater > engine.heap.byteLength / 4) watchMemory(engine);
    else releaseMemory(engine);
  }, IDLE_MILLISECONDS);
}

function releaseMemory(engine: Engine): void {
  hastenCollection(engine.heap.buffer);
  // The portable kernels have one heap, which a paused job may still reach through this engine: it shrinks in place.
  if (engine === engines.js) engine.heap = engine.backend.resize(RESERVED_PAGES + 1);
  else if (engine === engines.wasm) retireWasm();
}

/** A Wasm memory cannot shrink: it goes back when its instance and its workers have all let go. */
function retireWasm(): void {
  engines.wasm?.dismissWorkers();
  engines.wasm = undefined;
}
