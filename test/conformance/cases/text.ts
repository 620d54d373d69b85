import { CountVectorizer, TfidfVectorizer } from '../../../src/index.js';

export default [
  { make: () => new CountVectorizer(), weights: 'refused', input: 'text' },
  { make: () => new TfidfVectorizer({ ngramRange: [1, 2], minDf: 2 }), weights: 'refused', input: 'text' },
];
