export { meanAbsoluteError, meanSquaredError, r2Score, rootMeanSquaredError } from './regression.js';
export { adjustedRandScore } from './adjusted-rand.js';
export {
  accuracyScore,
  confusionMatrix,
  type AccuracyOptions,
  type ConfusionMatrixOptions,
} from './confusion.js';
export {
  precisionRecallCurve,
  rocCurve,
  type CurveOptions,
  type PrecisionRecallCurve,
  type RocCurve,
} from './curves.js';
export { logLoss } from './log-loss.js';
export { f1Score, precisionScore, recallScore, type Average, type RateOptions } from './precision-recall.js';
export { classificationReport, type Report, type ReportLine, type ReportOptions } from './report.js';
export { rocAucScore, type RocAucOptions } from './roc-auc.js';
export type { ScoredOptions, Scores } from './scored.js';
export { silhouetteSamples, silhouetteScore, type SilhouetteOptions } from './silhouette.js';
