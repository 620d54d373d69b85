export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the same text alone, so that a live region does not repeat it. */
export function setText(id, text = '') {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const rounded = (value, digits = 3) => Number(value.toPrecision(digits));
