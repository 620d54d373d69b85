// A misspelt key would pass for a missing value, and change the answer without a word.
import { InputError } from '../../runtime/errors.js';
import { editDistance, nearestName } from '../describe.js';

/** A key without its case and separators. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[\s_.-]/g, '');
}

/** Whether two keys differ only in case, separators or one slip. Short and numbered keys (x1, x2) differ on purpose. */
export function resembles(typed: string, key: string): boolean {
  const [a, b] = [typed, key].map(plainKey);
  if (a === b) return true;
  const longest = Math.max(a.length, b.length);
  if (longest < 4 || longest > 100 || a.replace(/\D/g, '') !== b.replace(/\D/g, '')) return false;
  const letters = (text: string): string => text.split('').sort().join('');
  // Two letters that changed places count as two edits.
  return editDistance(a, b) <= (letters(a) === letters(b) ? 2 : 1);
}

export function misspelt(place: string, typed: string, key: string): InputError {
  const [given, known] = [typed, key].map((name) => JSON.stringify(name));
  return new InputError(
    `${place} has the key ${given} but not ${known}. Correct the spelling, or set ${known} to null if it is missing.`,
  );
}

/** Refuses an option that names a key which the records lack: it would have no effect. */
export function checkNamedKeys(option: string, named: object, keys: readonly string[] | null): void {
  const stray = Object.keys(named).find((key) => !keys?.includes(key));
  if (stray === undefined) return;
  const nearest = nearestName(stray, keys?.slice(0, 1000) ?? []);
  const cure = nearest === undefined ? 'Leave it out.' : `Did you mean ${JSON.stringify(nearest)}?`;
  throw new InputError(`${option} names ${JSON.stringify(stray)}, but no record has that key. ${cure}`);
}
