export { binRows, findBinEdges } from './binning';
export { boostingGradients, packGradients } from './gradients';
export { searchHistograms } from './histogram';
export { addLeafValues, partitionLeaf } from './leaves';
