export { OneHotEncoder, type OneHotEncoderOptions } from './one-hot-encoder.js';
export { OrdinalEncoder, type OrdinalEncoderOptions } from './ordinal-encoder.js';
export { SimpleImputer, type SimpleImputerOptions } from './simple-imputer.js';
export { TableVectorizer, type ColumnChoice, type TableVectorizerOptions } from './table-vectorizer.js';
