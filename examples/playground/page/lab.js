// The page's end of the worker.

const worker = new Worker(new URL('../lab/worker.js', import.meta.url), { type: 'module' });
const waiting = new Map();
let lastId = 0;
let failure = null;

worker.onmessage = ({ data: { id, progress, ...outcome } }) => {
  const { resolve, onProgress } = waiting.get(id);
  if (progress) return onProgress?.(progress);
  waiting.delete(id);
  resolve(outcome);
};

worker.onerror = ({ message = 'its script did not load' }) => {
  failure = { problem: `The playground's worker failed: ${message}. Reload the page.` };
  for (const { resolve } of waiting.values()) resolve(failure);
};

/** Resolves with `{ result }` or `{ problem }`, once the worker has finished or stopped. */
export function ask(call, request, { signal, onProgress } = {}) {
  if (failure) return Promise.resolve(failure);
  const id = ++lastId;
  signal?.addEventListener('abort', () => worker.postMessage({ id, call: 'cancel' }));
  worker.postMessage({ id, call, request });
  return new Promise((resolve) => waiting.set(id, { resolve, onProgress }));
}
