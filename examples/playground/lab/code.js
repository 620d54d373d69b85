// Writes the program that reproduces what the page shows.
import * as library from '../library.js';

const WIDTH = 88;

const isRecipe = (value) => typeof value?.type === 'string';

/** Makes the estimator that a recipe describes, and those inside it. */
export function build(value) {
  if (isRecipe(value)) return new library[value.type](build(value.options));
  if (Array.isArray(value)) return value.map(build);
  if (typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, build(inner)]));
}

function quoted(text) {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
}

function enclosed(open, items, close) {
  const gap = open === '{' ? ' ' : '';
  const line = `${open}${gap}${items.join(', ')}${gap}${close}`;
  if (line.length <= WIDTH - 24 && !line.includes('\n')) return line;
  return `${open}\n${items.map((item) => `${item.replace(/^/gm, '  ')},\n`).join('')}${close}`;
}

/** The source text of a value; for a recipe, of what `build` makes. */
export function literal(value) {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isRecipe(value))
    return `new ${value.type}(${Object.keys(value.options).length > 0 ? literal(value.options) : ''})`;
  if (Array.isArray(value)) return enclosed('[', value.map(literal), ']');
  const fields = Object.entries(value).map(([name, inner]) => `${name}: ${literal(inner)}`);
  return enclosed('{', fields, '}');
}

/** The statements of a function, without the last, which returns. */
export function bodyOf(make) {
  return String(make)
    .split(/\r?\n/)
    .slice(1, -2)
    .map((line) => line.slice(2));
}

export function constants(values) {
  return Object.entries(values).map(([name, value]) => `const ${name} = ${literal(value)};`);
}

function entryOf(name) {
  if (name === 'readFileSync') return 'node:fs';
  if (name === 'readCsv') return 'thetaml/csv';
  if (name.startsWith('plot')) return 'thetaml/plot';
  return /^(make|load)/.test(name) ? 'thetaml/datasets' : 'thetaml';
}

/** Paragraphs of lines as a module, under the imports that they need. */
export function program(...paragraphs) {
  const body = paragraphs.map((lines) => lines.join('\n')).join('\n\n');
  const called = new Set(body.replace(/'(\\.|[^'\\])*'/g, '').match(/(?<![.\w])\w+(?=[(.])/g));
  const names = [...called].filter((name) => name in library || name === 'readFileSync').sort();
  const imports = [...new Set(names.map(entryOf))].sort().map((entry) => {
    const own = names.filter((name) => entryOf(name) === entry);
    const line = `import { ${own.join(', ')} } from '${entry}';`;
    return line.length <= WIDTH ? line : `import ${enclosed('{', own, '}')} from '${entry}';`;
  });
  return `${imports.join('\n')}\n\n${body}\n`;
}
