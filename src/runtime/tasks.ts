export type Kernel = (...args: number[]) => unknown;

/** A kernel to run over the items [0, count), `grain` of them in each task. */
export interface Plan {
  /** The kernel's number, from its kit. */
  kernel: number;
  count: number;
  grain: number;
  /** Bytes added to the first argument for each task, which gives every task its own partial result. */
  taskStride: number;
  /** Bytes added to the first argument for each thread, which gives every thread its own scratch. */
  threadStride: number;
  /** The kernel's arguments after `from` and `to`. */
  args: number[];
}

export function taskCount({ count, grain }: Pick<Plan, 'count' | 'grain'>): number {
  return Math.ceil(count / grain);
}

export function runTask(kernels: Kernel[], plan: Plan, task: number, thread: number): void {
  const from = task * plan.grain;
  const args = [from, Math.min(plan.count, from + plan.grain), ...plan.args];
  args[2] += task * plan.taskStride + thread * plan.threadStride;
  kernels[plan.kernel](...args);
}
