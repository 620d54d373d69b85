import {
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
  type SymbolType,
} from 'd3-shape';
import { colourOf } from './palette.js';
import { element, px, stroke, type Point } from './svg.js';

/** The outline of a shape of that area, as path data that starts from its centre. */
export type Shape = (area: number) => string;

export function circle(area: number): string {
  const r = px(Math.sqrt(area / Math.PI));
  return `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
}

function traced(symbol: SymbolType, area: number): string {
  let [d, atX, atY] = ['', 0, 0];
  const lineTo = (x: number, y: number): void => {
    d += `${d === '' ? 'm' : 'l'}${px(x - atX)},${px(y - atY)}`;
    [atX, atY] = [px(x), px(y)];
  };
  const rect = (x: number, y: number, width: number, height: number): void => {
    d = `m${px(x)},${px(y)}h${px(width)}v${px(height)}h${-px(width)}`;
  };
  const pen = { moveTo: lineTo, lineTo, rect, closePath: (): void => undefined };
  symbol.draw(pen as CanvasRenderingContext2D, area);
  return `${d}z`;
}

export function cross(area: number): string {
  return traced(symbolCross, area);
}

/** Seven shapes against six colours: no two of the first 42 series look alike. */
export function shapeOf(series: number): Shape {
  const symbols = [null, symbolTriangle, symbolSquare, symbolDiamond, symbolCross, symbolStar, symbolWye];
  const symbol = symbols[series % symbols.length];
  return symbol ? (area): string => traced(symbol, area) : circle;
}

export interface Marker {
  colour: string;
  shape: Shape;
  hollow?: boolean;
}

export function markerOf(series: number): Marker {
  return { colour: colourOf(series), shape: shapeOf(series) };
}

export function repeated(outline: string, points: readonly Point[]): string {
  return points.map(([x, y]) => `M${px(x)},${px(y)}${outline}`).join('');
}

/** One path for all of the points, which keeps a page's DOM small. */
export function markers({ colour, shape, hollow }: Marker, points: readonly Point[], area = 44): string {
  const d = repeated(shape(area), points);
  if (hollow || d === '') return stroke(d, { stroke: colour, 'stroke-width': 1.3 });
  return element('path', { d, fill: colour, stroke: '#fff', 'stroke-opacity': 0.6, 'stroke-width': 0.6 });
}
