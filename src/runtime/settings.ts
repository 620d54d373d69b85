/** Something that the caller should know about a result, such as a solver that did not converge. */
export interface Warning {
  code: string;
  message: string;
}

export interface Settings {
  /** `'auto'` takes Wasm where the host allows it, and otherwise the pure-TypeScript fallback, `'js'`. */
  backend: 'auto' | 'wasm' | 'js';
  /** Threads that share a large job, the caller's included. `'auto'` is one for each core. */
  threads: number | 'auto';
  /** Receives warnings. With `null` they go to `console.warn`. */
  onWarning: ((warning: Warning) => void) | null;
  /** The compiled `thetaml/kernels.wasm`, for hosts that forbid compiling bytes. */
  wasmModule: object | null;
}

export const settings: Settings = { backend: 'auto', threads: 'auto', onWarning: null, wasmModule: null };
