import { isKernelModule } from '../runtime/backend.js';
import { MOST_THREADS } from '../runtime/engine.js';
import { changeSettings, currentEngine } from '../runtime/engines.js';
import type { Settings } from '../runtime/settings.js';
import { checkOptions } from './options.js';
import { callback, either, integer, oneOf, orNull, rule } from './rules.js';

/**
 * Changes how the library runs. Nothing has to be configured, and each call changes only the keys that it names.
 *
 * @example
 * configure({ threads: 1, onWarning: ({ message }) => log.push(message) });
 */
export function configure(changes: Partial<Settings>): void {
  const compiledKernels = rule<object>(
    `this release's thetaml/kernels.wasm as a WebAssembly.Module`,
    isKernelModule,
  );
  changeSettings(
    checkOptions<Settings>('configure', changes, {
      backend: { rule: oneOf('auto', 'wasm', 'js') },
      threads: { rule: either(integer(1, MOST_THREADS), oneOf('auto')) },
      onWarning: { rule: orNull(callback()) },
      wasmModule: { rule: orNull(compiledKernels) },
    }),
  );
}

export interface RuntimeInfo {
  backend: 'wasm' | 'js';
  /** The most threads that a large job will use. */
  threads: number;
}

/** How the next job will run. */
export function runtimeInfo(): RuntimeInfo {
  const { backend, pool } = currentEngine();
  return { backend: backend.name, threads: pool?.threads ?? 1 };
}
