// Runs the gd workload on threads, prints the system-wide monotonic clock in ns, and is left to exit.
import { gd } from '../../adapters/thetaml/index.js';
import { workloads } from '../../workloads/index.js';

const { data, settings } = workloads.gd;
gd({ ...data(), ...settings, backend: 'wasm', threads: Number(process.argv[2]) }).run();
console.log(JSON.stringify(String(process.hrtime.bigint())));
