export { CountVectorizer } from './count-vectorizer.js';
export type { CountVectorizerOptions } from './options.js';
export { TfidfVectorizer, type TfidfVectorizerOptions } from './tfidf-vectorizer.js';
