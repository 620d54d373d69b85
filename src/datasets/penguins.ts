import { checkOptions } from '../core/options.js';
import { PENGUINS } from './penguins-table.js';

/** Lengths are in millimetres, and mass in grams. */
export interface Penguin {
  island: string;
  billLength: number | null;
  billDepth: number | null;
  flipperLength: number | null;
  bodyMass: number | null;
  sex: string | null;
}

/** 344 penguins of three species from the Palmer Archipelago, as records with categories and gaps. */
export function loadPenguins(options: Record<string, never> = {}): {
  X: Penguin[];
  y: string[];
  featureNames: string[];
} {
  checkOptions('loadPenguins', options, {});
  const table = PENGUINS.split('\n').map((line) => line.split(' '));
  const X = table.map(([, island, ...rest]) => {
    const [billLength, billDepth, flipperLength, bodyMass] = rest.map((field) =>
      field === '-' ? null : Number(field),
    );
    return { island, billLength, billDepth, flipperLength, bodyMass, sex: rest[4] === '-' ? null : rest[4] };
  });
  return { X, y: table.map(([species]) => species), featureNames: Object.keys(X[0]) };
}
