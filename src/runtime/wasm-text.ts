// Wasm as text. Base64 hides repeats from gzip, by spelling the same bytes in three ways. Here a byte always has one
// spelling: one character if it is common, as most are, and two otherwise. That gzips as small as the binary does.

/** Printable ASCII, less what a string or a script element would have to escape. */
const ALPHABET = '#%&()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~!';
const BASE = 88;
/** The characters from here on start a pair. */
const SINGLES = BASE - 2;

/** The bytes in the order of their spellings: the opcodes that kernels use most, then the rest from 0 up. */
function bytesInOrder(): number[] {
  const opcodes = Uint8Array.fromHex(
    '3036393f40414446484a4955606163646a6b6c6f65717273747c7f8088a0a1a2a3b7f0f1f2fcfdff282b76',
  );
  return [...new Set([...opcodes, ...Array(256).keys()])];
}

export function toWasmText(bytes: Uint8Array): string {
  const order = bytesInOrder();
  const spell = (rank: number): string =>
    rank < SINGLES
      ? ALPHABET[rank]
      : ALPHABET[SINGLES + Math.floor((rank - SINGLES) / BASE)] + ALPHABET[(rank - SINGLES) % BASE];
  return Array.from(bytes, (byte) => spell(order.indexOf(byte))).join('');
}

export function fromWasmText(text: string): Uint8Array<ArrayBuffer> {
  const order = bytesInOrder();
  const digits = new Uint8Array(128);
  for (let digit = 0; digit < BASE; digit++) digits[ALPHABET.charCodeAt(digit)] = digit;
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length;) {
    const digit = digits[text.charCodeAt(at++)];
    bytes[count++] =
      order[digit < SINGLES ? digit : SINGLES + (digit - SINGLES) * BASE + digits[text.charCodeAt(at++)]];
  }
  return bytes.subarray(0, count);
}
