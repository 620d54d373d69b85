// The kit of trees, forests and boosting.
export {
  growNodes,
  mergeLargeNode,
  openLargeNode,
  plantTrees,
  searchLargeNode,
  splitLargeNode,
  treeLaneSize,
  treeSurveySize,
} from './builder';
export { tabulateLogs } from './criteria';
export { harvestTrees, leavesOfMembers, pruneTrees } from './harvest';
export { walkTrees } from './predict';
export { rankColumns, rankInLanes, rankScratch } from './rank';
export { drawRows } from './sample';
export { binRows, findBinEdges } from '../boosting/binning';
export { boostingGradients, packGradients } from '../boosting/gradients';
export { searchHistograms } from '../boosting/histogram';
export { addLeafValues, partitionLeaf } from '../boosting/leaves';
