import { Worker } from 'node:worker_threads';

new Worker(new URL('./imported.js', import.meta.url));
