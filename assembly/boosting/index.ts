export { walkTrees } from '../tree/predict';
