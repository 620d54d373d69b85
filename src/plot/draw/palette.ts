import { scaleLinear } from 'd3-scale';

/** The six of Okabe and Ito's colours for colour-blind readers that show on both white and black. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00'];

const DASHES = [undefined, '7 4', '1 4', '9 4 1 4', '14 4'];

export const COLOUR_COUNT = 6;

export const BLUE = '#0072b2';
export const ORANGE = '#e69f00';
export const RED = '#d55e00';
export const GREY = '#8a919a';

export function colourOf(series: number): string {
  return COLOURS[series % COLOUR_COUNT];
}

/** Lines that share a colour differ in their dashes. */
export function dashOf(series: number): string | undefined {
  return DASHES[Math.floor(series / COLOUR_COUNT) % DASHES.length];
}

/** From 0 to 1, colours of rising lightness. */
export function heightColours(): (share: number) => string {
  return scaleLinear([0, 0.25, 0.6, 1], ['#17508f', '#2a8fbd', '#7fcdbb', '#f0ecaa']).clamp(true);
}
