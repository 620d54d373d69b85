import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { benchPath } from '../../harness/paths.js';

const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const SCRIPT = /^\/(bench|dist)(\/[\w-][\w.-]*)+\.js$/;

async function content(path, arrays) {
  if (path === '/') return ['text/html', '<!doctype html><title>thetaml benchmark</title>'];
  if (path.startsWith('/arrays/')) {
    const { buffer, byteOffset, byteLength } = arrays[path.slice('/arrays/'.length)];
    return ['application/octet-stream', Buffer.from(buffer, byteOffset, byteLength)];
  }
  if (SCRIPT.test(path)) return ['text/javascript', await readFile(benchPath(`..${path}`))];
  throw new Error(`${path} is not served`);
}

/** Serves a blank page, the arrays and the scripts of bench/ and dist/ on the loopback address. */
export async function servePage({ isolated, arrays }) {
  const server = createServer((request, response) =>
    content(request.url, arrays).then(
      ([type, body]) =>
        response.writeHead(200, { 'Content-Type': type, ...(isolated && ISOLATION) }).end(body),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
