// Compiled by types.test.ts, never run.
import {
  CaseBasedReasoner,
  CsrMatrix,
  LogisticRegression,
  Matrix,
  OneHotEncoder,
  Pipeline,
  TableVectorizer,
  TfidfVectorizer,
} from 'thetaml';
import { readCsv } from 'thetaml/csv';
import { typeOf } from './same.js';

interface Home {
  rooms: number;
  review: string | null;
}
declare const homes: Home[];
declare const names: string[];

typeOf(new TableVectorizer().fitTransform(homes)).is<Matrix>();
typeOf(new TableVectorizer({ columns: { review: 'drop' } }).fitTransform(homes)).is<Matrix>();
typeOf(new TableVectorizer({ columns: { review: new TfidfVectorizer() } }).fitTransform(homes)).is<
  Matrix | CsrMatrix
>();
typeOf(new OneHotEncoder().fitTransform([['a', 1]])).is<Matrix>();
typeOf(new OneHotEncoder({ sparseOutput: true }).fitTransform(homes)).is<CsrMatrix>();
typeOf(new Pipeline([new TableVectorizer(), new LogisticRegression()]).fit(homes, names).predict(homes)).is<
  string[]
>();

const reasoner = new CaseBasedReasoner({ k: 3 }).fit(homes, names);
typeOf(reasoner.predict([{ rooms: 2 }])).is<string[]>();
typeOf(reasoner.retrieve({ rooms: 2 })[0].case).is<Home>();
const adapting = new CaseBasedReasoner<Home, number>({
  similarity: { rooms: (a: number, b: number) => Number(a === b) },
  adapt: (price, query, [best]) => (price * query.rooms) / best.case.rooms,
});
typeOf(adapting.fit(homes, [1]).predict(homes)).is<number[]>();

const mail = readCsv<string, { text: string }>('text,label', { target: 'label' });
const texts = mail.X.map(({ text }) => text);
const filter = new Pipeline([new TfidfVectorizer(), new LogisticRegression()]).fit(texts, mail.y);
typeOf(filter.predict(texts)).is<string[]>();
typeOf(Pipeline.load<typeof filter>('').predict(texts)).is<string[]>();
