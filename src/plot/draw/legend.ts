import { markers, type Marker } from './markers.js';
import { element, rectangle, stroke, text, textWidth, type Attributes } from './svg.js';

export interface LegendEntry {
  label: string;
  /** Draws a sample about a point, at most 20 pixels wide. */
  sample(x: number, y: number): string;
}

export function markerEntry(label: string, marker: Marker, area = 56): LegendEntry {
  return { label, sample: (x, y) => markers(marker, [[x + 3, y]], area) };
}

export function lineEntry(label: string, style: Attributes): LegendEntry {
  return { label, sample: (x, y) => stroke(`M${Math.round(x) - 9},${y}h18`, style) };
}

export function patchEntry(label: string, style: Attributes): LegendEntry {
  return {
    label,
    sample: (x, y) => rectangle({ left: x - 3, top: y - 6, width: 12, height: 12 }, { rx: 2, ...style }),
  };
}

export const LEGEND_ROW = 20;
const SAMPLE = 24;
const GAP = 10;
const LONGEST_LABEL = 220;
/** Enough for "and 10000 more". */
const REST = 110;

export interface Legend {
  markup: string;
  height: number;
}

/** Sets the entries in rows, and counts those that `mostRows` leaves no room for. */
export function layOutLegend(
  entries: readonly LegendEntry[],
  { left, top, width }: { left: number; top: number; width: number },
  mostRows: number,
): Legend {
  const room = Math.min(LONGEST_LABEL, width - SAMPLE);
  const parts: string[] = [];
  let [x, row] = [0, 0];
  for (const [i, entry] of entries.entries()) {
    const needed = SAMPLE + Math.min(room, textWidth(entry.label));
    if (x > 0 && x + needed > width && row + 1 < mostRows) [x, row] = [0, row + 1];
    const y = top + (row + 0.5) * LEGEND_ROW;
    if (row + 1 === mostRows && x + needed + (i + 1 < entries.length ? REST : 0) > width) {
      parts.push(text(`and ${entries.length - i} more`, left + x + 6, y));
      break;
    }
    parts.push(entry.sample(left + x + 10, y), text(entry.label, left + x + SAMPLE, y, { room }));
    x += needed + GAP;
  }
  if (parts.length === 0) return { markup: '', height: 0 };
  return { markup: element('g', { class: 'legend' }, parts), height: (row + 1) * LEGEND_ROW };
}
