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
