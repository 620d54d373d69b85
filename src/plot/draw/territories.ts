import { colourOf } from './palette.js';
import type { Regions } from './regions.js';
import { element, polygons, stroke } from './svg.js';

/** Tints each region. Its code is its series times the number of `tints`, plus its place among them. */
export function fillRegions(regions: Regions, tints: readonly number[]): string {
  const fills = Array.from(regions, ([code, rings]) =>
    element('path', {
      d: polygons(rings),
      fill: colourOf(Math.floor(code / tints.length)),
      'fill-opacity': tints[code % tints.length],
    }),
  );
  return element('g', { class: 'regions', 'fill-rule': 'evenodd' }, fills);
}

export function strokeBorders(regions: Regions, opacity: number): string {
  // The last region's borders are all some other's too.
  const rings = [...regions.values()].slice(0, -1).flat();
  return stroke(polygons(rings), { class: 'borders', 'stroke-opacity': opacity, 'stroke-width': 1.2 });
}
