import type { Shape } from './hook-facts';
import { wholeNumber } from './shapes';

/** A whole number for a host that tells 5 from 5.0. */
export function integer(least: number, description?: string): Shape & { readonly isInteger: true } {
  return { ...wholeNumber(least, description), isInteger: true };
}

export function isMisspeltInteger(shape: Shape, written: string): boolean {
  return 'isInteger' in shape && /^[+-]?[\d_]+[.e]/i.test(written);
}
