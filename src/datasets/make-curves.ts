// Two classes along curves in the plane, which no straight line separates.
import { option, resolveOptions, type OptionSpec } from '../core/options.js';
import { Random } from '../core/random.js';
import { either, integer, listOf, nonNegative, orNull, rule } from '../core/rules.js';
import {
  checkSize,
  drawGroups,
  drawOptions,
  evenly,
  type DrawOptions,
  type LabelledRows,
} from './generated.js';

export interface MakeMoonsOptions extends DrawOptions {
  /** In all, or for each of the two classes. Default: 100. */
  nSamples: number | ArrayLike<number>;
  /** The standard deviation of the Gaussian noise added to each coordinate. Default: none. */
  noise: number | null;
}

export interface MakeCirclesOptions extends MakeMoonsOptions {
  /** The radius of the inner circle; the outer one's is 1. Default: 0.8. */
  factor: number;
}

function curveOptions(): OptionSpec<MakeMoonsOptions> {
  const pair = rule<ArrayLike<number>>(
    'two such numbers',
    (value) => listOf(integer(1)).accepts(value) && value.length === 2,
  );
  return {
    nSamples: option(either(integer(1), pair), 100),
    noise: option(orNull(nonNegative()), null),
    ...drawOptions(),
  };
}

function drawCurves(
  call: string,
  { nSamples, noise, shuffle, randomState }: MakeMoonsOptions,
  point: (label: number, place: number, count: number) => number[],
): LabelledRows {
  const sizes = typeof nSamples === 'number' ? evenly(nSamples, 2).reverse() : Array.from(nSamples);
  checkSize(call, sizes[0] + sizes[1], 2);
  const random = new Random(randomState);
  return drawGroups(sizes, shuffle ? random : null, (label, place) =>
    point(label, place, sizes[label]).map((value) => (noise ? value + noise * random.normal() : value)),
  );
}

/** Two half circles that hook into each other. */
export function makeMoons(options: Partial<MakeMoonsOptions> = {}): LabelledRows {
  return drawCurves(
    'makeMoons',
    resolveOptions('makeMoons', options, curveOptions()),
    (label, place, count) => {
      const angle = (Math.PI * place) / Math.max(1, count - 1);
      return label === 0 ? [Math.cos(angle), Math.sin(angle)] : [1 - Math.cos(angle), 0.5 - Math.sin(angle)];
    },
  );
}

/** A circle (class 0) around a smaller one (class 1). */
export function makeCircles(options: Partial<MakeCirclesOptions> = {}): LabelledRows {
  const belowOne = rule<number>(
    'a number from 0 to below 1',
    (value) => nonNegative().accepts(value) && value < 1,
  );
  const settings = resolveOptions<MakeCirclesOptions>('makeCircles', options, {
    ...curveOptions(),
    factor: option(belowOne, 0.8),
  });
  return drawCurves('makeCircles', settings, (label, place, count) => {
    const [angle, radius] = [(2 * Math.PI * place) / count, label === 0 ? 1 : settings.factor];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}
