// A table of numbers, as each other kind of input that an estimator may need.
const count = (value) => Math.max(0, Math.round(value) + 3);
const word = (value, j) => `w${j}${value < -1 ? 'low' : value < 1 ? 'mid' : 'high'}`;

export const inputs = {
  numbers: (X) => X,
  counts: (X) => X.map((row) => row.map(count)),
  categories: (X) => X.map((row) => row.map(word)),
  text: (X) => X.map((row) => row.map(word).join(' ')),
  records: (X) =>
    X.map((row) => Object.fromEntries(row.map((value, j) => [`x${j}`, j % 2 ? word(value, j) : value]))),
};
