// The kernels of kernel machines. They ship in the distance kit, whose micro-kernels they use.
export { addTerms, addTermsAt } from './expand';
export { fillTable, openGram } from './gram';
export { correctMistakes } from './perceptron';
export { solvePieces } from './smo';
export { gatherMembers, packMembers } from './values';
