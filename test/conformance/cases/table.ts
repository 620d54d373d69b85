import {
  LogisticRegression,
  OneHotEncoder,
  OrdinalEncoder,
  Pipeline,
  SimpleImputer,
  TableVectorizer,
} from '../../../src/index.js';

export default [
  { make: () => new SimpleImputer({ addIndicator: true }), weights: 'refused', missing: true },
  { make: () => new OneHotEncoder(), weights: 'refused', input: 'categories' },
  { make: () => new OrdinalEncoder({ unknownValue: -1 }), weights: 'refused', input: 'records' },
  { make: () => new TableVectorizer(), weights: 'repeat', input: 'records' },
  {
    name: 'from records',
    make: () => new Pipeline([new TableVectorizer(), new LogisticRegression()]),
    weights: 'repeat',
    input: 'records',
  },
];
