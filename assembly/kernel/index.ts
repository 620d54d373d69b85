export { ascend, ascentLengths } from './ascent';
export { addTerms, addTermsAt } from './expand';
export { fillTable, openGram } from './gram';
export { correctMistakes } from './perceptron';
export { solvePieces } from './smo';
export { gatherMembers, packMembers } from './values';
