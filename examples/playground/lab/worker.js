// All reading, fitting and plotting happens here, so that the page never waits for it.
import { configure } from '../library.js';
import { openFile } from './data.js';
import { descend } from './descent.js';
import { experiment, validate } from './experiment.js';

const PROGRESS_MILLISECONDS = 100;

const CALLS = {
  show: (request, supervision) => (request.task === 'descend' ? descend : experiment)(request, supervision),
  validate,
  open: openFile,
};

const running = new Map();

self.onmessage = async ({ data: { id, call, request } }) => {
  if (call === 'cancel') return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  const warnings = [];
  if (call !== 'open') configure({ onWarning: ({ message }) => warnings.push(message) });
  let lastReport = performance.now();
  const onProgress = (progress) => {
    if (performance.now() - lastReport < PROGRESS_MILLISECONDS) return;
    lastReport = performance.now();
    self.postMessage({ id, progress });
  };
  try {
    const result = await CALLS[call](request, { signal: controller.signal, onProgress, warnings });
    self.postMessage({ id, result });
  } catch (error) {
    self.postMessage({ id, problem: error.message });
  } finally {
    running.delete(id);
  }
};
