/** A seeded source of numbers: Marsaglia's xorshift128, and his polar method for normals. */
export function createRandom(seed = 1) {
  let [x, y, z, w] = [123456789 ^ seed, 362436069, 521288629, 88675123];

  /** Uniform on [0, 1). */
  function uniform() {
    const mixed = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w ^= (w >>> 19) ^ mixed ^ (mixed >>> 8);
    return (w >>> 0) / 2 ** 32;
  }

  function normal() {
    for (;;) {
      const across = 2 * uniform() - 1;
      const radiusSquared = across ** 2 + (2 * uniform() - 1) ** 2;
      if (radiusSquared > 0 && radiusSquared < 1) {
        return across * Math.sqrt((-2 * Math.log(radiusSquared)) / radiusSquared);
      }
    }
  }

  return { uniform, normal, normals: (count) => new Float64Array(count).map(normal) };
}
