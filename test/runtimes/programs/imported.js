import * as library from './library.js';
import { probe } from './probe.js';

console.log(await probe(library));
