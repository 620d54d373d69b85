import { describe, isRecord } from '../core/describe.js';
import { has } from '../core/member.js';
import { InputError } from '../runtime/errors.js';
import { scaleOf } from './draw/axis.js';

/** The string that a plot returned, or its root element in a page. */
export type DrawnPlot = string | { getAttribute(name: string): string | null };

function attributeOf(plot: DrawnPlot, name: string): string {
  const found =
    typeof plot === 'string'
      ? new RegExp(`<svg[^>]* ${name}="([^"]*)"`).exec(plot)?.[1]
      : isRecord(plot) && has(plot, 'getAttribute') && plot.getAttribute(name);
  if (found) return found;
  throw new InputError(`dataAt needs a plot with two axes, or its root element, and got ${describe(plot)}.`);
}

/**
 * The values of the data at a point of a plot, which is given in the units of its `viewBox`; null outside the axes.
 *
 * @example
 * const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
 * dataAt(svg, x, y); // [0.31, -1.2]
 */
export function dataAt(plot: DrawnPlot, x: number, y: number): [x: number, y: number] | null {
  const numbers = (name: string): number[] => attributeOf(plot, name).split(' ').map(Number);
  const [left, top, width, height] = numbers('data-area');
  if (!(x >= left && x <= left + width && y >= top && y <= top + height)) return null;
  const invert = (axis: string, from: number, to: number, at: number): number => {
    const [low, high] = numbers(`data-${axis}-range`);
    const log = attributeOf(plot, `data-${axis}-scale`) === 'log';
    return scaleOf({ range: [low, high], log }, from, to).invert(at);
  };
  return [invert('x', left, left + width, x), invert('y', top + height, top, y)];
}
