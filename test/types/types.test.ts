// Compiles programs against the built declarations, as a user's compiler would.
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { Classifier } from '../../src/core/classifier.js';
import * as thetaml from '../../src/index.js';

const pathOf = (name) => join(import.meta.dirname, name);
const classifiers = Object.keys(thetaml).filter((name) => thetaml[name].prototype instanceof Classifier);

const PRELUDE = `
  import * as thetaml from 'thetaml';
  import { typeOf } from './same.js';
  declare const X: number[][], names: string[], flags: boolean[], saved: string, required: never;`;

function labelChecks(name) {
  let options = '';
  try {
    new thetaml[name]();
  } catch {
    options = 'required';
  }
  const model = `new thetaml.${name}(${options})`;
  return `${PRELUDE}
    typeOf(${model}.fit(X, names).predict(X)).is<string[]>();
    typeOf(${model}.fit(X, flags).classes).is<boolean[]>();
    typeOf((await ${model}.fitAsync(X, names)).predict(X)).is<string[]>();
    typeOf(new thetaml.Pipeline([new thetaml.StandardScaler(), ${model}]).fit(X, names).predict(X)).is<string[]>();
    typeOf(new thetaml.OneVsRestClassifier({ estimator: ${model} }).fit(X, names).predict(X)).is<string[]>();
    typeOf(thetaml.${name}.load<thetaml.${name}<string>>(saved).predict(X)).is<string[]>();
    const model = new thetaml.${name}<string>(${options});
    model.fit(X, names);
    typeOf(model.predict(X)).is<string[]>();
    // @ts-expect-error
    model.fit(X, flags);`;
}

const MISTAKES = [
  'typeOf(names).is<number[]>();',
  'typeOf(names).is<(string | number)[]>();',
  'typeOf(JSON.parse(saved)).is<string[]>();',
  'typeOf(required).is<string[]>();',
];

const generated = new Map([
  ...classifiers.map((name) => [pathOf(`${name}.ts`), labelChecks(name)]),
  [pathOf('mistakes.ts'), [PRELUDE, ...MISTAKES].join('\n')],
]);

let program;
beforeAll(() => {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => generated.get(join(path)) ?? ts.sys.readFile(path);
  program = ts.createProgram(
    [pathOf('usage.ts'), pathOf('selection.ts'), pathOf('records.ts'), ...generated.keys()],
    options,
    host,
  );
}, 60_000);

function errorsIn(name) {
  const file = program.getSourceFile(pathOf(name));
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ start, messageText }) =>
      `${file.text.split('\n')[file.getLineAndCharacterOfPosition(start).line].trim()} ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
  );
}

test('a wrong type, a wider one, any and never each fail a check', () => {
  expect(errorsIn('mistakes.ts')).toEqual(MISTAKES.map((line) => expect.stringContaining(line)));
  expect(classifiers).toContain('LogisticRegression');
});

test.each(classifiers)('%s predicts labels of the type that it was fitted on', (name) => {
  expect(errorsIn(`${name}.ts`)).toEqual([]);
});

test('pipelines, loading, splits and metrics are typed, and wrong options are rejected', () => {
  expect(errorsIn('usage.ts')).toEqual([]);
});

test('cross-validation, searches and selectors are typed', () => {
  expect(errorsIn('selection.ts')).toEqual([]);
});

test('vectorisers, encoders and case-based reasoning are typed', () => {
  expect(errorsIn('records.ts')).toEqual([]);
});
