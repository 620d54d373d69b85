import { Estimator } from '../core/estimator.js';
import { has } from '../core/member.js';
import { CapacityError, InputError } from '../runtime/errors.js';
import type { CandidateElimination } from '../theory/concept/candidate-elimination.js';
import type { Hypothesis } from '../theory/concept/conjunction.js';
import { formatHypothesis } from '../theory/hypotheses.js';
import { drawHeader, figure, MARGIN } from './draw/figure.js';
import { patchEntry } from './draw/legend.js';
import { BLUE, ORANGE } from './draw/palette.js';
import { element, polyline, rectangle, stroke, text, textWidth, type Attributes } from './draw/svg.js';
import { plotRules, readOptions, type PlotOptions } from './options.js';
import { checkFitted, nameOfModel } from './read/models.js';

interface Member {
  label: string;
  style: Attributes;
  /** The members that are next more specific. */
  above: Member[];
}

/** Rows of members, the most specific first. */
type Layers = Member[][];

const CALL = 'plotVersionSpace';
/** A space with more members than this, or more in a row, is drawn as its boundaries. */
const MOST_MEMBERS = 40;
const MOST_ACROSS = 6;
/** With more attributes, a row of question marks is harder to read than the constraints alone. */
const MOST_ATTRIBUTES = 8;
const [BOX_HEIGHT, LEVEL, GAP, LONGEST] = [30, 78, 14, 420];

const SPECIFIC = { fill: BLUE, 'fill-opacity': 0.2, stroke: BLUE };
const GENERAL = { fill: ORANGE, 'fill-opacity': 0.2, stroke: ORANGE };
const BETWEEN = { 'fill-opacity': 0.04, stroke: 'currentColor', 'stroke-opacity': 0.35 };
const LEFT_OUT = { ...BETWEEN, 'stroke-dasharray': '4 3' };

function labelOf(hypothesis: Hypothesis, { attributes }: CandidateElimination): string {
  return formatHypothesis(hypothesis, attributes.length <= MOST_ATTRIBUTES ? attributes : undefined);
}

/** Null if there are too many. */
function listSpace(model: CandidateElimination): Hypothesis[] | null {
  const all: Hypothesis[] = [];
  try {
    for (const hypothesis of model.versionSpace()) if (all.push(hypothesis) > MOST_MEMBERS) return null;
  } catch (error) {
    if (error instanceof CapacityError) return null;
    throw error;
  }
  return all;
}

function isWithin(specific: Hypothesis, general: Hypothesis): boolean {
  if (specific === null || general === null) return specific === null;
  return Object.entries(general).every(([key, value]) => specific[key] === value);
}

/** The whole order, by the number of constraints. Whatever lies between two members is one too, so links join neighbouring rows. */
function wholeSpace(all: Hypothesis[], model: CandidateElimination): Layers {
  const sizeOf = (hypothesis: Hypothesis): number =>
    hypothesis ? Object.keys(hypothesis).length : Number.MAX_SAFE_INTEGER;
  const sizes = [...new Set(all.map(sizeOf))].sort((a, b) => b - a);
  const rows = sizes.map((size) => all.filter((hypothesis) => sizeOf(hypothesis) === size));
  const layers: Layers = [];
  rows.forEach((row, k) => {
    const members = row.map((hypothesis) => {
      const isGeneral = !all.some((other) => other !== hypothesis && isWithin(hypothesis, other));
      return {
        label: labelOf(hypothesis, model),
        style:
          k === 0 ? { ...SPECIFIC, ...(isGeneral && { stroke: ORANGE }) } : isGeneral ? GENERAL : BETWEEN,
        above: k === 0 ? [] : layers[k - 1].filter((_, i) => isWithin(rows[k - 1][i], hypothesis)),
      };
    });
    layers.push(members);
  });
  return layers;
}

function boundaries(model: CandidateElimination): Layers {
  const { specific, general } = model;
  const top = specific.map((hypothesis) => ({
    label: labelOf(hypothesis, model),
    style: SPECIFIC,
    above: [],
  }));
  const between = [{ label: 'every hypothesis in between', style: LEFT_OUT, above: top }];
  const shown = general.length > MOST_ACROSS ? general.slice(0, MOST_ACROSS - 1) : general;
  const bottom: Member[] = shown.map((hypothesis) => ({
    label: labelOf(hypothesis, model),
    style: GENERAL,
    above: between,
  }));
  if (shown.length < general.length)
    bottom.push({
      label: `and ${general.length - shown.length} more`,
      style: { ...GENERAL, 'stroke-dasharray': '4 3' },
      above: between,
    });
  return [top, between, bottom];
}

/** The middle of each member, from that of the picture. Each row is ordered by its neighbours, so few links cross. */
function arrange(layers: Layers, widthOf: (member: Member) => number): (member: Member) => number {
  const places = new Map<Member, number>();
  const placeOf = (member: Member): number => places.get(member) ?? 0;
  const everyone = layers.flat();
  const meanPlace = (members: Member[]): number =>
    members.reduce((sum, member) => sum + placeOf(member) / members.length, 0);
  const pull = (member: Member): number =>
    meanPlace(member.above) + meanPlace(everyone.filter(({ above }) => above.includes(member)));
  for (const layer of [...layers, ...layers]) {
    let x = -layer.reduce((sum, member) => sum + widthOf(member) + GAP, -GAP) / 2;
    for (const member of layer.toSorted((a, b) => pull(a) - pull(b))) {
      places.set(member, x + widthOf(member) / 2);
      x += widthOf(member) + GAP;
    }
  }
  return placeOf;
}

/**
 * The hypotheses that `CandidateElimination` has left, from the most specific down to the most general. A large
 * space is drawn as those two boundaries.
 *
 * @example
 * const days = [{ sky: 'Sunny', air: 'Warm' }, { sky: 'Rainy', air: 'Cold' }];
 * plotVersionSpace(new CandidateElimination().fit(days, [true, false]));
 */
export function plotVersionSpace(model: CandidateElimination, options: PlotOptions = {}): string {
  const settings = readOptions<PlotOptions>(CALL, options, plotRules());
  checkFitted(CALL, model);
  if (!(model instanceof Estimator && has(model, 'versionSpace')))
    throw new InputError(`${CALL} needs a CandidateElimination, and got ${nameOfModel(model)}.`);
  const all = listSpace(model);
  const whole = all && wholeSpace(all, model);
  const layers = whole?.every((layer) => layer.length <= MOST_ACROSS) ? whole : boundaries(model);
  const widthOf = ({ label }: Member): number => Math.min(LONGEST, textWidth(label)) + 20;
  const placeOf = arrange(layers, widthOf);
  const reach = Math.max(...layers.flat().map((member) => placeOf(member) + widthOf(member) / 2));

  const caption = {
    title: all
      ? `Version space of ${all.length} ${all.length === 1 ? 'hypothesis' : 'hypotheses'}`
      : 'Version space',
    description: `The consistent hypotheses, from the most specific, ${layers[0][0].label}, to the most general.`,
    legend: [patchEntry('S, most specific', SPECIFIC), patchEntry('G, most general', GENERAL)],
  };
  const width = Math.max(settings.width ?? 360, 2 * (reach + MARGIN));
  const header = drawHeader(caption, settings, width);
  const drawn = layers.flatMap((layer, k) =>
    layer.map((member) => {
      const [x, top, size] = [width / 2 + placeOf(member), header.bottom + k * LEVEL, widthOf(member)];
      const links = member.above.map((other) =>
        polyline([
          [x, top],
          [width / 2 + placeOf(other), top - LEVEL + BOX_HEIGHT],
        ]),
      );
      return element(
        'g',
        { class: 'hypothesis' },
        stroke(links.join(''), { 'stroke-opacity': 0.4, 'stroke-width': 1.2 }),
        rectangle({ left: x - size / 2, top, width: size, height: BOX_HEIGHT }, { rx: 7, ...member.style }),
        text(member.label, x, top + BOX_HEIGHT / 2, { anchor: 'middle', room: LONGEST }),
      );
    }),
  );
  const height = header.bottom + (layers.length - 1) * LEVEL + BOX_HEIGHT + MARGIN;
  return figure(caption, settings, { width, height }, [header.markup, ...drawn]);
}
