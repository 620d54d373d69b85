import { classWeight } from '../../core/class-weight.js';
import type { Label } from '../../core/labels.js';
import { stepOptions, type SGDOptions, type StepOptions } from './options.js';
import { StochasticClassifier, type ClassWeighted } from './stochastic-classifier.js';

export interface PerceptronOptions extends StepOptions, ClassWeighted {}

/**
 * Rosenblatt's perceptron: on each mistake, w ← w + η y x, with y = ±1. It finds a separating hyperplane
 * if there is one and it is given enough epochs; `tol: null` runs all `maxIter` of them.
 *
 * @example
 * new Perceptron().fit([[-2], [-1], [1], [2]], ['no', 'no', 'yes', 'yes']).predict([[3]]); // ['yes']
 */
export class Perceptron<Known extends Label = Label> extends StochasticClassifier<Known, PerceptronOptions> {
  static override readonly type: string = 'Perceptron';

  constructor(options: Partial<PerceptronOptions> = {}) {
    super(options, { ...stepOptions({ penalty: null, eta0: 1 }), classWeight: classWeight() });
  }

  protected descent(): SGDOptions {
    return {
      ...this.options,
      loss: 'perceptron',
      learningRate: 'constant',
      epsilon: 0,
      powerT: 0,
      average: false,
    };
  }
}
