import { isFields } from '../platform/unknown';
import type { JsonType, ObjectShape, Shape } from './hook-facts';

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

export const textLike = (words: string, pattern: RegExp): Shape => ({
  ...text(),
  demand: { words, isMet: (value) => pattern.test(String(value)) },
});

export function object(
  keys: Record<string, Shape>,
  required: readonly string[] = [],
  description?: string,
): ObjectShape {
  return { types: ['object'], keys: new Map(Object.entries(keys)), required, description };
}

/** A shape as `npm run facts` writes it. */
export interface GeneratedShape {
  readonly types: readonly string[];
  readonly nullable?: boolean;
  readonly values?: readonly string[];
  /** What a string must be: a key of `FORMS`. */
  readonly form?: string;
  readonly whole?: boolean;
  readonly least?: number;
  readonly above?: number;
  readonly most?: number;
  readonly required?: readonly string[];
  readonly isClosed?: boolean;
  readonly each?: GeneratedShape;
  readonly keys?: Readonly<Record<string, GeneratedShape>>;
}

const FORMS = new Map(
  Object.entries<[string, Pick<RegExp, 'test'>]>({
    url: ['a whole URL', { test: (value) => URL.canParse(value) }],
    name: ['a list, or one name', /^[\w-]+$/],
    path: ['a path that starts with ./', /^\.(\/|$)/],
    json: ['the path of a .json file, starting with ./', /^\.\/.*\.json$|\.(mcpb|dxt)$/],
    md: ['the path of a .md file, starting with ./', /^\.\/.*\.md$/],
    types: ['the path of a .d.ts file, starting with ./', /^\.\/.*\.d\.ts$/],
  }),
);

export function objectFrom(generated: GeneratedShape): ObjectShape {
  const keys = Object.entries(generated.keys ?? {}).map(([key, inner]) => [key, shapeFrom(inner)] as const);
  return { ...shapeFrom({ ...generated, keys: undefined }), keys: new Map(keys) };
}

function shapeFrom(generated: GeneratedShape): Shape {
  const { types, nullable, values, required, isClosed, each, keys } = generated;
  if (keys) return objectFrom(generated);
  const [words, pattern] = FORMS.get(generated.form ?? '') ?? [];
  return {
    types: types as JsonType[],
    nullable,
    values,
    required,
    isClosed: isClosed || undefined,
    each: each && shapeFrom(each),
    demand: words && pattern ? { words, isMet: (value) => pattern.test(String(value)) } : rangeOf(generated),
  };
}

function rangeOf({ whole, least, above, most }: GeneratedShape): Shape['demand'] {
  const limits = Object.entries({ 'of at least': least, above, 'up to': most }).filter(
    ([, limit]) => limit !== undefined,
  );
  if (!whole && limits.length === 0) return undefined;
  return {
    words: [whole ? 'a whole number' : 'a number', ...limits.flat()].join(' '),
    isMet: (value) =>
      typeof value !== 'number' ||
      ((!whole || Number.isInteger(value)) &&
        value >= (least ?? value) &&
        value > (above ?? -Infinity) &&
        value <= (most ?? value)),
  };
}

export function shapeOfMember({ types, keys, each }: Shape, key: string): Shape | undefined {
  return keys?.get(key) ?? (types.includes('array') ? undefined : each);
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
      Object.entries(value).every(([key, inner]) => accepts(shapeOfMember(shape, key), inner))
    );
  return (
    types.some((type) => type === typeof value) &&
    (typeof value !== 'string' || (values?.includes(value) ?? true)) &&
    (demand?.isMet(value) ?? true)
  );
}
