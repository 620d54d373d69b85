// Native form controls for knobs and menus.
import { applies } from '../menu/knobs.js';
import { element } from './dom.js';

function sliderFor({ values }) {
  const input = element('input', { type: 'range', min: 0, max: values.length - 1 });
  const readout = element('span', { className: 'value', ariaHidden: 'true' });
  return {
    input,
    readout,
    read: () => values[input.valueAsNumber],
    write(value) {
      input.value = values.indexOf(value);
      input.ariaValueText = readout.textContent = String(value);
    },
  };
}

function choiceFor({ values }) {
  const input = element('select', {}, ...values.map((value) => new Option(value, value)));
  return { input, read: () => values[input.selectedIndex], write: (value) => (input.value = value) };
}

function toggleFor() {
  const input = element('input', { type: 'checkbox' });
  return { input, read: () => input.checked, write: (value) => (input.checked = value) };
}

const MAKERS = { slider: sliderFor, choice: choiceFor, toggle: toggleFor };

/** Fills `parent` with a control for each knob. Returns the function that shows settings on them. */
export function mountKnobs(parent, knobs, onChange) {
  const controls = Object.entries(knobs).map(([name, knob]) => {
    const { input, readout = '', read, write } = MAKERS[knob.kind](knob);
    input.id = `${parent.id}-${name}`;
    input.oninput = () => onChange(name, read());
    const label = element('label', { htmlFor: input.id }, knob.label ?? element('code', {}, name));
    const row = element('div', { className: `knob ${knob.kind}` }, label, readout, input);
    if (knob.hint) {
      row.append(element('small', { id: `${input.id}-hint` }, knob.hint));
      input.setAttribute('aria-describedby', `${input.id}-hint`);
    }
    return { name, knob, row, write };
  });
  parent.replaceChildren(...controls.map(({ row }) => row));
  return (settings) => {
    for (const { name, knob, row, write } of controls) {
      write(settings[name]);
      row.hidden = !applies(knob, settings);
    }
  };
}

/** Lists entries under their groups. */
export function fillMenu(select, entries, chosen) {
  const groups = new Map();
  for (const [name, { label, group = '' }] of Object.entries(entries)) {
    if (!groups.has(group)) groups.set(group, element('optgroup', { label: group }));
    groups.get(group).append(new Option(label, name));
  }
  select.replaceChildren(...groups.values());
  select.value = chosen;
}
