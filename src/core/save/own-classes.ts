// A user's own estimator, nested in one of ours, is saved through its `toJSON` and opened through its class's `fromJSON`.
import type { Parts } from './tree.js';

export interface OwnClass {
  /** Its name in saved models. */
  readonly type: string;
  fromJSON(saved: never): unknown;
}

export function isOwnClass(value: unknown): value is OwnClass {
  const { type, fromJSON } =
    typeof value === 'function' ? (value as Partial<Record<keyof OwnClass, unknown>>) : {};
  return typeof type === 'string' && typeof fromJSON === 'function';
}

export function partsOfOwn(value: object): Parts | undefined {
  const { constructor, toJSON } = value as { constructor?: unknown; toJSON?: () => unknown };
  if (!isOwnClass(constructor) || typeof toJSON !== 'function') return undefined;
  return { type: constructor.type, options: {}, state: toJSON.call(value) };
}
