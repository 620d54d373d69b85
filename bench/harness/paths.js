import { fileURLToPath } from 'node:url';

/** The absolute form of a path that is relative to bench/. */
export const benchPath = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
