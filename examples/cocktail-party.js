// node examples/cocktail-party.js [folder]
// Three sounds reach three microphones, each at its own loudness. FastICA recovers the sounds from the
// recordings alone. All nine signals are written to the folder as WAV files.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FastICA, Matrix } from 'thetaml';
import { matmul } from 'thetaml/linalg';

const RATE = 16_000;
const SECONDS = 4;
const MELODY = [523, 659, 784, 659, 587, 698, 880, 784];
const TURN = 2 * Math.PI;

/** Each gives its air pressure at a time in seconds. */
const SOUNDS = {
  chimes: (time) => Math.exp(-8 * (time % 0.5)) * Math.sin(TURN * MELODY[Math.floor(2 * time)] * time),
  siren: (time) => 0.4 * Math.sin(TURN * 1300 * time + 300 * Math.sin(TURN * 0.7 * time)),
  buzzer: (time) => ((110 * time) % 1) - 0.5,
};

/** How loud each sound (a row) is at each microphone (a column). */
const ROOM = [
  [1, 0.7, 0.5],
  [0.6, 1, 0.8],
  [0.8, 0.5, 1],
];

/** A mono, 16-bit WAV file of the signal, scaled to its peak. */
function toWav(signal) {
  const file = Buffer.alloc(44 + 2 * signal.length);
  file.write('RIFF', 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write('WAVEfmt ', 8);
  file.writeUInt32LE(16, 16); // Bytes in the description of the format
  file.writeUInt16LE(1, 20); // Uncompressed
  file.writeUInt16LE(1, 22); // Channels
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(2 * RATE, 28); // Bytes a second
  file.writeUInt16LE(2, 32); // Bytes an instant
  file.writeUInt16LE(16, 34); // Bits a sample
  file.write('data', 36);
  file.writeUInt32LE(2 * signal.length, 40);
  const peak = signal.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  signal.forEach((value, i) => file.writeInt16LE(Math.round((20_000 * value) / peak), 44 + 2 * i));
  return file;
}

const instants = Array.from({ length: RATE * SECONDS }, (_, i) => i / RATE);
const original = Matrix.from(instants.map((time) => Object.values(SOUNDS).map((sound) => sound(time))));
const mixed = matmul(original, ROOM);
const separated = new FastICA().fitTransform(mixed);

const folder = process.argv[2] ?? 'cocktail-party';
await mkdir(folder, { recursive: true });
for (const [stage, signals] of Object.entries({ original, mixed, separated })) {
  for (let k = 0; k < signals.cols; k++) {
    const file = join(folder, `${stage}-${k + 1}.wav`);
    await writeFile(file, toWav(signals.column(k)));
    console.log(file);
  }
}
