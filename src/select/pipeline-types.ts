// What a pipeline takes and returns, worked out from its steps. Where they are not known, anything goes.
import type { Labelled } from '../core/classifier.js';
import type { Label } from '../core/labels.js';
import type { Matrix } from '../core/matrix.js';
import type { Member } from '../core/member.js';

export type Last<Steps> = Steps extends readonly [...unknown[], infer Step] ? Step : Member;

/** X, as the first step takes it. */
export type InputOf<Steps> = Steps extends readonly [
  { fit(X: infer Input, ...rest: never[]): unknown },
  ...unknown[],
]
  ? Input
  : unknown;

/** An entry of y, as the last step takes it. */
export type TargetOf<Step> =
  Step extends Labelled<infer Known>
    ? Known
    : Step extends { predict(X: never): Float64Array }
      ? number
      : Label;

/** What the last step predicts, once it has been fitted on `Given` labels. */
export type PredictionOf<Step, Given> = Step extends { predict(X: never): infer Prediction }
  ? Prediction extends Label[]
    ? Given[]
    : Prediction
  : Given[] | Float64Array | Int32Array;

export type OutputOf<Step> = Step extends { transform(X: never): infer Output } ? Output : Matrix;
