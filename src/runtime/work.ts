// Long work is written once, as a generator. `complete` drains it; `completeAsync` does the same while
// giving the event loop a turn every few milliseconds.
import { nextTurn } from './host.js';
import { settings, type Warning } from './settings.js';

export interface Progress {
  /** Steps done so far. */
  step: number;
  /** The most steps that there can be; a solver that converges stops sooner. */
  total: number;
  /** The cost after this step, where the work has one. */
  cost?: number;
}

/** Ways to follow and to stop a long call. */
export interface Supervision {
  onProgress?: ((progress: Progress) => void) | null;
  /** Aborting stops the call, which throws the signal's reason. */
  signal?: AbortSignal | null;
}

/** A parallel job, as its caller sees it. */
export interface Tasks {
  readonly kind: 'tasks';
  start(): void;
  /** Runs one task on this thread. False when none is left to take. */
  runOne(): boolean;
  readonly finished: boolean;
  /** Drops the tasks not yet taken and waits for the rest, after which their memory may be reused. */
  end(): void;
}

/** What work yields. `undefined` only marks a place where it can pause. */
export type Step =
  Tasks | { kind: 'progress'; progress: Progress } | { kind: 'warning'; warning: Warning } | undefined;

export type Work<Result = void> = Generator<Step, Result, undefined>;

export function progress(step: number, total: number, cost?: number): Step {
  return { kind: 'progress', progress: { step, total, cost } };
}

/** Each code is reported once for an outer call, however many parts of it raise the warning. */
export function warning(code: string, message: string): Step {
  return { kind: 'warning', warning: { code, message } };
}

/** The same work, with its warnings dropped. */
export function withoutWarnings<Result>(work: Work<Result>): Work<Result> {
  return without('warning', work);
}

/** The same work, with its progress dropped: its steps are not those of the outer call. */
export function withoutProgress<Result>(work: Work<Result>): Work<Result> {
  return without('progress', work);
}

/** A pause takes the place of each step of that kind. */
function* without<Result>(kind: 'progress' | 'warning', work: Work<Result>): Work<Result> {
  try {
    for (;;) {
      const { done, value } = work.next();
      if (done) return value;
      yield value?.kind === kind ? undefined : value;
    }
  } finally {
    work.return(undefined as Result);
  }
}

/** The time that async work holds the thread before the event loop gets a turn. */
const SLICE_MILLISECONDS = 5;

const UNSUPERVISED: Supervision = {};

function deliver(
  step: Exclude<Step, Tasks | undefined>,
  { onProgress }: Supervision,
  warned: string[],
): void {
  if (step.kind === 'progress') {
    onProgress?.(step.progress);
  } else if (!warned.includes(step.warning.code)) {
    warned.push(step.warning.code);
    if (settings.onWarning) settings.onWarning(step.warning);
    else console.warn(`thetaml: ${step.warning.message}`);
  }
}

// Both drivers end with `work.return`: after an error or an abort it runs the work's `finally` blocks,
// which return its memory, and gives the work no chance to catch what stopped it.

export function complete<Result>(work: Work<Result>, supervision = UNSUPERVISED): Result {
  const warned: string[] = [];
  try {
    for (;;) {
      supervision.signal?.throwIfAborted();
      const { done, value } = work.next();
      if (done) return value;
      if (value?.kind === 'tasks') {
        value.start();
        while (value.runOne());
        value.end();
      } else if (value) {
        deliver(value, supervision, warned);
      }
    }
  } finally {
    work.return(undefined as Result);
  }
}

export async function completeAsync<Result>(work: Work<Result>, supervision = UNSUPERVISED): Promise<Result> {
  const warned: string[] = [];
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  const takeTurn = async (): Promise<void> => {
    await nextTurn();
    supervision.signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
  };
  try {
    for (;;) {
      if (performance.now() > sliceEnd) await takeTurn();
      supervision.signal?.throwIfAborted();
      const { done, value } = work.next();
      if (done) return value;
      if (value?.kind === 'tasks') await runInSlices(value, () => performance.now() > sliceEnd, takeTurn);
      else if (value) deliver(value, supervision, warned);
    }
  } finally {
    work.return(undefined as Result);
  }
}

/** The caller takes tasks between turns: leaving them all to the workers would idle one core. */
async function runInSlices(tasks: Tasks, isDue: () => boolean, takeTurn: () => Promise<void>): Promise<void> {
  tasks.start();
  try {
    while (!tasks.finished) {
      if (isDue()) await takeTurn();
      tasks.runOne();
    }
  } finally {
    tasks.end();
  }
}
