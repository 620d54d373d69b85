export { summarizeBatch, summaryOf } from './summary';
