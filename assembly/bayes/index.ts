// The kit of naive Bayes.
export { classDistances, gatherMoments } from './gaussian';
