// Keeps the pictures up with the controls. One job runs at a time, and changes made meanwhile become one more.
// While they keep coming the boundary is a draft; once they stop it is drawn finely, and the validation curve follows.
import { ask } from './lab.js';

const REST_MILLISECONDS = 150;
/** A fit that has run this long is slow: it can be cancelled, and a change replaces it. */
const SLOW_MILLISECONDS = 400;

export class Follower {
  #describe;
  #view;
  #stages = [];
  #job = null;
  #timer;

  /** `describe` gives the request for the controls as they stand. */
  constructor(describe, view) {
    this.#describe = describe;
    this.#view = view;
  }

  refresh() {
    this.#stages = ['draft', 'fine', 'curve'];
    this.#view.setBusy(true);
    if (!this.#job) this.#next();
    else if (this.#job.isSlow || this.#job.stage === 'curve') this.#job.controller.abort();
  }

  cancel() {
    if (!this.#job?.isSlow) return;
    this.#stages = [];
    this.#job.controller.abort();
    this.#view.showCancelled(this.#job.stage);
  }

  async #next() {
    clearTimeout(this.#timer);
    const stage = this.#stages.shift();
    const request = { ...this.#describe(), quality: stage };
    if (!stage || (stage === 'curve' && !this.#view.needsCurve(request))) return this.#view.setBusy(false);

    const job = (this.#job = { stage, controller: new AbortController(), isSlow: false });
    const { signal } = job.controller;
    const slowTimer = setTimeout(() => {
      job.isSlow = true;
      if (this.#stages[0] === 'draft') job.controller.abort();
      else this.#view.showSlow(stage);
    }, SLOW_MILLISECONDS);
    const onProgress = (progress) => this.#view.showProgress(progress);
    const outcome = await ask(stage === 'curve' ? 'validate' : 'show', request, { signal, onProgress });
    clearTimeout(slowTimer);
    this.#job = null;
    this.#view.hideSlow();

    // The worker starts on the next change before this one is painted.
    if (this.#stages[0] === 'draft') this.#next();
    else this.#timer = setTimeout(() => this.#next(), stage === 'draft' ? REST_MILLISECONDS : 0);
    if (signal.aborted) return;
    if (stage === 'curve') this.#view.showCurve(request, outcome.result);
    else this.#view.show(request, outcome.result ?? outcome);
  }
}
