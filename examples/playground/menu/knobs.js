// A knob is one setting: its `values`, its `initial` one, a `hint`, and perhaps a `label` and a test of `when` it applies.

export const slider = (values, initial, hint, more) => ({ kind: 'slider', values, initial, hint, ...more });

export const choice = (values, hint, more) => ({ kind: 'choice', values, initial: values[0], hint, ...more });

export const toggle = (hint, more) => ({ kind: 'toggle', initial: false, hint, ...more });

export function evenly(low, high, step = 1) {
  const length = Math.round((high - low) / step) + 1;
  return Array.from({ length }, (_, i) => Number((low + i * step).toFixed(6)));
}

/** Round numbers, ten to each power of ten. */
export function decades(low, high) {
  return evenly(-9, 6)
    .flatMap((power) => [1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8].map((digits) => Number(`${digits}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

export const counts = (low, high) => decades(low, high).filter(Number.isInteger);

/** A value for each knob: the one that was chosen, or else its initial one. */
export function settingsOf(knobs, chosen) {
  return Object.fromEntries(
    Object.entries(knobs).map(([name, knob]) => [name, chosen[name] ?? knob.initial]),
  );
}

export const applies = (knob, settings) => knob.when?.(settings) ?? true;

/** The settings whose knobs apply. */
export function inEffect(knobs, settings) {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => applies(knobs[name], settings)));
}
