/** Kernels that ship together, as one Wasm module and as TypeScript. A bundle carries only the kits that it names. */
export interface Kit<Kernels extends object = object> {
  readonly portable: Kernels;
  readonly wasmText: string;
  /** Each kernel's number, by which a `Plan` names it. The numbers run on from kit to kit. */
  readonly numbers: ReadonlyMap<string, number>;
}

/** The kits that this program carries. A part of it that loads later may add more. */
export const kits: Kit[] = [];

export function defineKit<Kernels extends object>(portable: Kernels, wasmText: string): Kit<Kernels> {
  const first = kits.reduce((count, { numbers }) => count + numbers.size, 0);
  const kit = {
    portable,
    wasmText,
    numbers: new Map(Object.keys(portable).map((name, i) => [name, first + i])),
  };
  kits.push(kit);
  return kit;
}
