// The kit of source separation.
export { sumContrast } from './contrast';
