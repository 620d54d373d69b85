// Wasm as text. Base64 hides repeats from gzip, by spelling the same bytes in three ways. Here a byte always has one
// spelling: one character if it is small, as most are, and two otherwise. That gzips a fifth smaller.

/** Printable ASCII, less what a string or a script element would have to escape. */
const ALPHABET = '#%&()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~!';
const BASE = 88;
/** The characters from here on start a pair. */
const SINGLES = BASE - 2;

export function toWasmText(bytes: Uint8Array): string {
  const spell = (byte: number): string =>
    byte < SINGLES
      ? ALPHABET[byte]
      : ALPHABET[SINGLES + Math.floor((byte - SINGLES) / BASE)] + ALPHABET[(byte - SINGLES) % BASE];
  return Array.from(bytes, spell).join('');
}

export function fromWasmText(text: string): Uint8Array<ArrayBuffer> {
  const digits = new Uint8Array(128);
  for (let digit = 0; digit < BASE; digit++) digits[ALPHABET.charCodeAt(digit)] = digit;
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length;) {
    const digit = digits[text.charCodeAt(at++)];
    bytes[count++] =
      digit < SINGLES ? digit : SINGLES + (digit - SINGLES) * BASE + digits[text.charCodeAt(at++)];
  }
  return bytes.subarray(0, count);
}
