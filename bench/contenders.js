import { availableParallelism } from 'node:os';

/**
 * @typedef {object} Contender
 * @property {string} id
 * @property {'thetaml' | 'hosts' | 'peers' | 'native'} group
 * @property {'deno' | 'chromium'} [host] What runs it in place of Node: only when named, and on headline workloads.
 * @property {string} adapter Its folder under adapters/.
 * @property {object} [settings] Handed to the adapter along with the workload's.
 * @property {boolean} [f32] Works in single precision: shown, but never the fastest f64 peer.
 * @property {boolean} [guest] Takes part only in the workloads that name it.
 */

export const allThreads = availableParallelism();

/** A Python library, on one thread and on all. */
const native = (adapter, traits) => [
  { id: `${adapter}-1t`, group: 'native', adapter, settings: { threads: 1 }, ...traits },
  { id: `${adapter}-mt`, group: 'native', adapter, settings: { threads: allThreads }, ...traits },
];

/** @type {Contender[]} */
export const contenders = [
  { id: 'thetaml-1t', group: 'thetaml', adapter: 'thetaml', settings: { backend: 'wasm', threads: 1 } },
  {
    id: 'thetaml-mt',
    group: 'thetaml',
    adapter: 'thetaml',
    settings: { backend: 'wasm', threads: allThreads },
  },
  { id: 'thetaml-js', group: 'thetaml', adapter: 'thetaml', settings: { backend: 'js', threads: 1 } },
  ...['deno', 'chromium'].map((host) => ({
    id: `thetaml-${host}`,
    group: 'hosts',
    host,
    adapter: 'thetaml',
    settings: { backend: 'wasm', threads: allThreads },
  })),
  ...native('sklearn'),
  {
    id: 'sklearn-newton',
    group: 'native',
    adapter: 'sklearn',
    settings: { threads: 1, solver: 'newton-cholesky' },
    guest: true,
  },
  ...native('sklearnex', { guest: true }),
  ...native('lightgbm', { guest: true }),
  { id: 'mljs', group: 'peers', adapter: 'mljs' },
  { id: 'libsvm-js', group: 'peers', adapter: 'libsvm-js', guest: true },
  { id: 'numpy-ts', group: 'peers', adapter: 'numpy-ts' },
  { id: 'deepbox', group: 'peers', adapter: 'deepbox' },
  { id: 'jax-js', group: 'peers', adapter: 'jax-js', settings: { dtype: 'float64' } },
  { id: 'jax-js-f32', group: 'peers', adapter: 'jax-js', settings: { dtype: 'float32' }, f32: true },
  { id: 'tfjs-wasm', group: 'peers', adapter: 'tfjs-wasm', f32: true },
];

/** Whether `names` holds the contender's id or its group. */
export const isAmong = ({ id, group }, names = []) => names.includes(id) || names.includes(group);

export function takesPart(contender, { guests, headline = false }) {
  if (contender.host) return headline;
  return !contender.guest || isAmong(contender, guests);
}
