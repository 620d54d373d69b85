// exp by table, for kernel values: twice as fast as exp.ts, whose long polynomial keeps the processor waiting.
// The exponent is counted in steps of ln 2 / 256, so its own rounding shows, as that of a distance would anyway.
import { addProduct } from './vector';

const STEPS_IN_ONE = 0;
/** Adding 1.5 x 2⁵² + 1023 x 256 leaves the place in the table in the low byte, and the exponent's bits above it. */
const ROUNDER = 1;
const LEAST_STEPS = 2;
const MOST_STEPS = 3;
/** (ln 2 / 256)ᵏ / k! for k from 0 to 4. */
const TAYLOR = 4;
// prettier-ignore
const CONSTANTS = memory.data<f64>([
  369.3299304675746, 6755399441317632.0, -261888.0, 262144.0,
  1.0, 0.0027076061740622863, 3.6655655969101062e-6, 3.3083026805413713e-9, 2.239395190875157e-12,
]);

function constant(index: i32): v128 {
  return v128.load64_splat(CONSTANTS + 8 * index);
}

/** x = exp(rate x), for an even n. `powers` holds 2^(j / 256) for j below 256. */
export function grow(rate: f64, x: usize, powers: usize, n: i32): void {
  const rates = f64x2.mul(f64x2.splat(rate), constant(STEPS_IN_ONE));
  const rounder = constant(ROUNDER);
  for (const end = x + ((<usize>n) << 3); x < end; x += 16) {
    const raw = f64x2.mul(rates, v128.load(x));
    const steps = f64x2.pmin(f64x2.pmax(raw, constant(LEAST_STEPS)), constant(MOST_STEPS));
    const rounded = f64x2.add(steps, rounder);
    const r = f64x2.sub(steps, f64x2.sub(rounded, rounder));
    const r2 = f64x2.mul(r, r);
    const tail = addProduct(
      addProduct(constant(TAYLOR + 2), r, constant(TAYLOR + 3)),
      r2,
      constant(TAYLOR + 4),
    );
    const near = addProduct(addProduct(constant(TAYLOR), r, constant(TAYLOR + 1)), r2, tail);
    const left = v128.load64_zero(powers + ((<usize>i8x16.extract_lane_u(rounded, 0)) << 3));
    const both = v128.load64_lane(powers + ((<usize>i8x16.extract_lane_u(rounded, 8)) << 3), left, 1);
    v128.store(x, f64x2.mul(near, f64x2.mul(both, i64x2.shl(i64x2.shr_u(rounded, 8), 52))));
  }
}
