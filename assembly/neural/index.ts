export { networkGradient, networkScores } from './propagate';
export { updateNetwork } from './update';
