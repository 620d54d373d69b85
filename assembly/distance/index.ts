export { measureRows, packPoints } from './block';
