// What the kernels of stochastic gradient descent read and write.
import { getF64 } from '../machine/memory';

/** The fields of the record that describes a fit. */
export enum Course {
  /** The table, as compressed sparse rows; for a dense one, `indices` and `indptr` are 0. */
  data,
  indices,
  indptr,
  cols,
  targets,
  /** The weight of each row where it is a positive example, or 0 for equal weights. */
  positiveWeights,
  otherWeights,
  /** ‖x‖² of each row. */
  squaredLengths,
  loss,
  epsilon,
  l1,
  l2,
  /** 1 with an intercept, otherwise 0. */
  fitIntercept,
  stepRule,
  /** How far past the minimum of a row's quadratic loss a step may go: 1 reaches it, and 2 is as far again. */
  mostReach,
  /** The first step to be averaged, counted from 1. */
  averageFrom,
  learners,
  learnerStep,
}

export enum StepRule {
  gradient,
  pa1,
  pa2,
}

/**
 * The fields of a learner, which fits one hyperplane. Its vectors have a value for each column and one
 * more, and are given by address, or as 0 when they are not needed.
 */
export enum Learner {
  isActive,
  /** The class that it tells from the rest, or −1 when it predicts numbers. */
  positive,
  rate,
  /** The weights divided by `scale`, then the intercept. */
  weights,
  scale,
  /** The L1 shrinkage that each weight has had, then the total that each was due. */
  shrinkage,
  /** With `scaleSum` times the stored weights added, the sums of the averaged weights; then the intercept's sum. */
  sums,
  scaleSum,
  averaged,
  lossSum,
  weightSum,
  /** The logarithm of how far the error would have grown lately, had no step been cut short. */
  growth,
  /** Three values of scratch. */
  spare,
}

export const LEARNER_FIELDS = 16;

export function courseAddress(course: usize, name: Course): usize {
  return <usize>getF64(course, name);
}

export function learnerAddress(learner: usize, name: Learner): usize {
  return <usize>getF64(learner, name);
}
