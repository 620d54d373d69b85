import { isList, isRecord } from '../core/describe.js';
import { checkOptions } from '../core/options.js';
import { boolean, integer, listOf, oneOf, rule, type Rule } from '../core/rules.js';
import { InputError } from '../runtime/errors.js';
import { isWide, LARGEST, type Range } from './draw/axis.js';

/** What every plot takes. */
export interface PlotOptions {
  /** Shown above the plot, and read out by screen readers. With `''` none is shown. */
  title?: string;
  /** In pixels. Default: 640 for most plots. */
  width?: number;
  /** In pixels. Default: what suits the width and the content. */
  height?: number;
  /** `'auto'`, the default, has no background and suits any page. The others paint their own. */
  theme?: 'auto' | 'light' | 'dark';
  /** Default: true. */
  legend?: boolean;
}

export interface LabelOptions extends PlotOptions {
  xLabel?: string;
  yLabel?: string;
}

/** What every plot with two axes takes. */
export interface ChartOptions extends LabelOptions {
  /** The ends of the axis, exactly. Default: a little more than the data spans. */
  xRange?: readonly [low: number, high: number];
  yRange?: readonly [low: number, high: number];
}

type Rules<Options> = { [Name in keyof Options]-?: Rule<Options[Name]> };

function words(): Rule<string> {
  return rule('a string', (value) => typeof value === 'string');
}

export function names(): Rule<ArrayLike<string>> {
  return listOf(words());
}

export function resolution(): Rule<number> {
  return integer(4, 400);
}

export function heldOut<Rows>(): Rule<Rows> {
  return rule(
    '{ X, y }, or null',
    (value) => value === null || (isRecord(value) && 'X' in value && 'y' in value),
  );
}

export function plotRules(): Rules<PlotOptions> {
  const size = (least: number): Rule<number> =>
    rule(
      `a number from ${least} to 10000`,
      (value) => typeof value === 'number' && value >= least && value <= 1e4,
    );
  return {
    title: words(),
    width: size(200),
    height: size(160),
    theme: oneOf('auto', 'light', 'dark'),
    legend: boolean(),
  };
}

export function labelRules(): Rules<LabelOptions> {
  return { ...plotRules(), xLabel: words(), yLabel: words() };
}

export function chartRules(): Rules<ChartOptions> {
  const isEnd = (end: unknown): boolean => typeof end === 'number' && Math.abs(end) <= LARGEST;
  const range = rule<Range>(
    'two finite numbers, the lower first',
    (value) =>
      isList(value) && value.length === 2 && Array.from(value).every(isEnd) && isWide(value as Range),
  );
  return { ...labelRules(), xRange: range, yRange: range };
}

/** The options that were given, checked. They are used at once, so none is copied. */
export function readOptions<Options extends PlotOptions>(
  call: string,
  given: Options,
  rules: Rules<Options>,
): Options {
  const spec = Object.fromEntries(
    Object.entries<Rule<unknown>>(rules).map(([name, rule]) => [name, { rule }]),
  );
  const options = checkOptions<Options>(call, given, spec as never) as Options;
  // A size measured from a page is seldom whole.
  for (const side of ['width', 'height'] as const) options[side] &&= Math.round(options[side]);
  return options;
}

export function checkLogRange(call: string, name: string, range: Range | undefined): void {
  if (range && range[0] <= 0)
    throw new InputError(`${call}: ${name} must be above 0 on a log scale, and starts at ${range[0]}.`);
}

/** The names that an option gives to as many things as `fallback` has. */
export function namesOr(
  call: string,
  option: string,
  given: ArrayLike<string> | undefined,
  fallback: string[],
): string[] {
  if (given === undefined) return fallback;
  if (given.length === fallback.length) return Array.from(given);
  throw new InputError(
    `${call}: ${option} needs a list of ${fallback.length}, and got one of ${given.length}.`,
  );
}
