import { isFields } from '../../../base/unknown';
import type { ObjectShape, Shape } from '../../hook-facts';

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

export function object(
  keys: Record<string, Shape>,
  required: readonly string[] = [],
  description?: string,
): ObjectShape {
  return { types: ['object'], keys: new Map(Object.entries(keys)), required, description };
}

export function accepts(shape: Shape | undefined, value: unknown): boolean {
  if (!shape) return true;
  const { types, values, demand, each, keys, required = [] } = shape;
  if (Array.isArray(value)) return types.includes('array') && value.every((item) => accepts(each, item));
  if (isFields(value))
    return (
      types.includes('object') &&
      required.every((key) => key in value) &&
      Object.entries(value).every(([key, inner]) => accepts(keys?.get(key) ?? each, inner))
    );
  return (
    value !== null &&
    types.some((type) => type === typeof value) &&
    (values?.some((allowed) => allowed === value) ?? true) &&
    (demand?.isMet(value) ?? true)
  );
}
