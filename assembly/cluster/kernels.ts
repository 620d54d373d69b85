// The kernels of k-means. They ship in the distance kit, whose micro-kernels they use.
export { assignRows } from './assign';
export { measureTable } from './measure';
export { gatherSketch, levelRows } from './screen';
export { tallyMoves } from './tally';
