// The page, and with ?worker also its Web Worker. ?from names another origin to load the library from.
import { probe } from './probe.js';

const query = new URLSearchParams(location.search);
const show = (report) => (document.querySelector('output').textContent = report);
const load = (entry) => import(`${query.get('from') ?? ''}/dist/${entry}.js`);

if (query.has('worker')) {
  new Worker('page.js', { type: 'module' }).onmessage = ({ data }) => show(data);
} else {
  const library = { ...(await load('index')), ...(await load('linalg')) };
  const report = await probe(library, { attempts: Number(query.get('attempts') ?? 1000) });
  if (globalThis.document) show(report);
  else postMessage(report);
}
