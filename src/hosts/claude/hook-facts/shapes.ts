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
