// Uses the library as any program would, in any runtime, and reports as JSON what came out and how it ran.

/** The intercept and the coefficients behind the data. */
export const PLANTED = [5, 2, -3, 0.5];

const SIZE = 200;
const range = (length, make) => Array.from({ length }, (_, i) => make(i));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const sameBits = (a, b) => a.length === b.length && a.every((value, i) => Object.is(value, b[i]));
const theta = (model) => [model.intercept, ...model.coef];
const errorName = (promise) => promise.then(String, ({ name }) => name);

/** Counts this thread's calls into Wasm. */
function countWasmCalls() {
  const counter = { calls: 0 };
  if (typeof WebAssembly !== 'object') return counter;
  const { Instance } = WebAssembly;
  const counted = ([name, kernel]) => [name, (...args) => (counter.calls++, kernel(...args))];
  WebAssembly.Instance = function (module, imports) {
    return {
      exports: Object.fromEntries(Object.entries(new Instance(module, imports).exports).map(counted)),
    };
  };
  return counter;
}

/** Alone, this thread makes the same number of calls for each product; a change shows that workers made some. */
async function multiply({ matmul, runtimeInfo }, counter, attempts) {
  const A = range(SIZE, (i) => range(SIZE, (j) => ((i * j + i) % 17) - 8));
  const v = range(SIZE, (i) => i + 1);
  const Av = A.map((row) => dot(row, v));
  const AAv = A.map((row) => dot(row, Av));
  let productsExact = true;
  const callsInProduct = () => {
    const before = counter.calls;
    const product = matmul(A, A).toArray();
    productsExact &&= product.every((row, i) => dot(row, v) === AAv[i]);
    return counter.calls - before;
  };

  const severalThreads = runtimeInfo().threads > 1;
  const first = callsInProduct();
  let workersHelped = false;
  for (let attempt = 0; severalThreads && !workersHelped && attempt < attempts; attempt++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    workersHelped = callsInProduct() !== first;
  }
  return { severalThreads, workersHelped, productsExact };
}

async function fit({ LinearRegression, loadModel }) {
  const X = range(300, (i) => [Math.sin(i), Math.cos(3 * i), (i % 11) / 5]);
  const y = X.map((row) => dot(PLANTED, [1, ...row]));
  const descent = new LinearRegression({ solver: 'gd', tol: 1e-10 });
  const model = descent.clone().fit(X, y);
  const copies = [loadModel(JSON.stringify(model)), LinearRegression.load(model.toBytes())];

  const controller = new AbortController();
  setTimeout(() => controller.abort(), 10);
  const endless = descent.clone({ tol: 0, maxIter: 1e7 }).fitAsync(X, y, { signal: controller.signal });
  return {
    cancelled: await errorName(endless),
    refused: await errorName(descent.fitAsync([[NaN]], [1])),
    normal: theta(new LinearRegression().fit(X, y)),
    gd: theta(model),
    asyncSameBits: sameBits(theta(await descent.fitAsync(X, y)), theta(model)),
    loadedSameBits: copies.every((copy) => sameBits(copy.predict(X), model.predict(X))),
    savedType: model.toJSON().type,
  };
}

/** `attempts` is how many products it tries, 20 ms apart, before it decides that no worker will come. */
export async function probe(library, { attempts = 1000 } = {}) {
  const counter = countWasmCalls();
  const answers = { ...(await fit(library)), ...(await multiply(library, counter, attempts)) };
  return JSON.stringify({ backend: library.runtimeInfo().backend, ranWasm: counter.calls > 0, ...answers });
}
