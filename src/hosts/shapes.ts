import { isFields } from '../platform/unknown';
import type { ObjectShape, Shape } from './hook-facts';

export const text = (description?: string): Shape => ({ types: ['string'], description });

export const flag = (description?: string): Shape => ({ types: ['boolean'], description });

export const texts = (description?: string): Shape => ({ types: ['array'], each: text(), description });

export const oneOf = (values: readonly string[], description?: string): Shape => ({
  ...text(description),
  values,
});

export const table = (each?: Shape, description?: string): Shape => ({
  types: ['object'],
  each,
  description,
});

/** The same, or `null`. */
export const orNull = (shape: Shape): Shape => ({ ...shape, nullable: true });

export const anything = (description?: string): Shape => ({
  types: ['string', 'number', 'boolean', 'array', 'object'],
  nullable: true,
  description,
});

export const wholeNumber = (least: number, description?: string): Shape => ({
  types: ['number'],
  demand: {
    words: least > 0 ? `a whole number above ${least - 1}` : 'a whole number',
    isMet: (value) => Number.isInteger(value) && Number(value) >= least,
  },
  description,
});

export const integer = (least: number, description?: string): Shape => ({
  ...wholeNumber(least, description),
  isInteger: true,
});

export const filledText = (description?: string): Shape => ({
  ...text(description),
  demand: { words: 'some text', isMet: (value) => String(value).trim() !== '' },
});

export function object(
  keys: Record<string, Shape>,
  required: readonly string[] = [],
  description?: string,
): ObjectShape {
  return { types: ['object'], keys: new Map(Object.entries(keys)), required, description };
}

export function accepts(shape: Shape | undefined, value: unknown): boolean {
  if (!shape) return true;
  const { types, values, demand, each, keys, required = [], isClosed, nullable = false } = shape;
  if (value === null) return nullable;
  if (Array.isArray(value)) return types.includes('array') && value.every((item) => accepts(each, item));
  if (isFields(value))
    return (
      types.includes('object') &&
      required.every((key) => key in value) &&
      (!isClosed || Object.keys(value).every((key) => keys?.has(key))) &&
      Object.entries(value).every(([key, inner]) => accepts(keys?.get(key) ?? each, inner))
    );
  return (
    types.some((type) => type === typeof value) &&
    (values?.some((allowed) => allowed === value) ?? true) &&
    (demand?.isMet(value) ?? true)
  );
}
