export { sgdDecays, sgdScores, sgdSquaredLengths, sgdSteps } from './descend';
export { sgdSettle } from './weights';
