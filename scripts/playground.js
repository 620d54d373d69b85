// Serves the playground and the built library to this machine alone, and opens it. PORT chooses the port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const HOST = '127.0.0.1';
const USUAL_PORT = 5180;
const PAGE = '/examples/playground/';
const SERVED = /^\/(dist|examples\/playground)(\/[\w-]+)+\.(html|css|js)$/;
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const OPENERS = { darwin: 'open', win32: 'explorer' };

const server = createServer(async ({ url }, response) => {
  const [asked] = url.split('?');
  if (asked === '/' || `${asked}/` === PAGE) return response.writeHead(302, { Location: PAGE }).end();
  const path = asked === PAGE ? `${PAGE}index.html` : asked;
  const body = SERVED.test(path) && (await readFile(join(import.meta.dirname, '..', path)).catch(() => null));
  if (!body) return response.writeHead(404).end('Not found');
  response.writeHead(200, {
    'Content-Type': `${TYPES[extname(path)]}; charset=utf-8`,
    'Cache-Control': 'no-cache',
  });
  response.end(body);
});

const listen = (port) => once(server.listen(port, HOST), 'listening');
if (process.env.PORT) await listen(Number(process.env.PORT));
else await listen(USUAL_PORT).catch(() => listen(0));

const address = `http://${HOST}:${server.address().port}${PAGE}`;
console.log(`The playground is at ${address} (Ctrl+C stops it).`);
if (process.stdout.isTTY) {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => console.log('Open that address in a browser.'))
    .unref();
}
