// Which engine runs the next job, and when an engine's memory goes back to the host.
import { portableBackend, wasmBackend } from './backend.js';
import { Engine } from './engine.js';
import { ThetamlError } from './errors.js';
import { whenIdle } from './host.js';
import { settings, type Settings } from './settings.js';

/** An engine whose memory has grown past this is let go once no job has needed that much for a while. */
const LARGE_BYTES = 32 * 2 ** 20;
const IDLE_MILLISECONDS = 1000;

const engines: { wasm?: Engine; js?: Engine } = {};
let wasmFailure: { cause: unknown } | undefined;
let watching = false;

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
    retire('wasm');
    wasmFailure = undefined;
  }
}

/** Called as a job ends. A memory cannot shrink, so a large one is given back by dropping its engine. */
export function watchMemory(engine: Engine): void {
  if (watching || engine.heap.byteLength < LARGE_BYTES) return;
  watching = true;
  engine.highWater = 0;
  whenIdle(retireIdleEngines, IDLE_MILLISECONDS);
}

function retireIdleEngines(): void {
  watching = false;
  for (const name of ['wasm', 'js'] as const) {
    const engine = engines[name];
    if (!engine || engine.heap.byteLength < LARGE_BYTES) continue;
    if (engine.lent > 0 || engine.highWater > engine.heap.byteLength / 4) watchMemory(engine);
    else retire(name);
  }
}

function retire(name: 'wasm' | 'js'): void {
  engines[name]?.dismissWorkers();
  // The portable kernels hold their heap until they are given another.
  if (name === 'js') engines.js = new Engine(portableBackend());
  else engines.wasm = undefined;
}
