// Wasm as text. Base64 hides repeats from gzip, by spelling the same bytes in three ways. Here the common runs of bytes
// take one character each, and any other byte one or two. That gzips smaller than the binary does.

/** Printable ASCII, less what a string or a script element would have to escape. */
const ALPHABET = '#%&()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~!';
const BASE = 88;
/** The characters from here on start a pair. */
const SINGLES = BASE - 3;

/** What the compiled kernels hold most of, in hex: opcodes, reads of locals, and addressing. Any list would be right. */
const COMMON =
  '0020 01fd 01fdf0 034020 044020 0c010b0b 0d 0e 0f 10 11 12 13 14 15 17 18 1b 20 2000 2001 2002 2003 2004 2005 2006 ' +
  '2007 2008 2009 200a 200b 200c 200d 200e 21 22 23 2802 2b03 2b0300 3602 39030020 3f 40 41 4100 410021 4101 41016a21 ' +
  '4102746a280200 4103 4103746a 4103746a2b0300 440000000000000000 44000000000000f0 48044020 4a 6a 6a21 6a22 6b 6c 73 ' +
  '74 7c 7f a0 a2 fc fd fd0004 fdf2';
const LONGEST_RUN = 9;

function spell(rank: number): string {
  return rank < SINGLES
    ? ALPHABET[rank]
    : ALPHABET[SINGLES + Math.floor((rank - SINGLES) / BASE)] + ALPHABET[(rank - SINGLES) % BASE];
}

/** The common runs and then every byte, in hex, in the order of their spellings. */
function runsInOrder(): string[] {
  const bytes = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
  return [...new Set([...COMMON.split(' '), ...bytes])];
}

export function toWasmText(bytes: Uint8Array): string {
  const runs = runsInOrder();
  const longestRun = new RegExp(runs.toSorted((a, b) => b.length - a.length).join('|'), 'g');
  return bytes.toHex().replace(longestRun, (run) => spell(runs.indexOf(run)));
}

/** This runs once and cold, where joining strings takes three times as long as copying bytes. */
export function fromWasmText(text: string): Uint8Array<ArrayBuffer> {
  const runs = runsInOrder();
  const table = Uint8Array.fromHex(runs.join(''));
  const starts = [0];
  for (const run of runs) starts.push(starts[starts.length - 1] + run.length / 2);
  const digits = new Uint8Array(128);
  for (let digit = 0; digit < BASE; digit++) digits[ALPHABET.charCodeAt(digit)] = digit;
  const bytes = new Uint8Array(LONGEST_RUN * text.length);
  let count = 0;
  for (let at = 0; at < text.length;) {
    const digit = digits[text.charCodeAt(at++)];
    const rank = digit < SINGLES ? digit : SINGLES + (digit - SINGLES) * BASE + digits[text.charCodeAt(at++)];
    for (let k = starts[rank]; k < starts[rank + 1];) bytes[count++] = table[k++];
  }
  return bytes.subarray(0, count);
}
