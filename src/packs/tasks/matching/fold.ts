import { withoutAccents } from '../../../platform/words';

const APOSTROPHE_OR_BEYOND_ASCII = /['\u0080-\uffff]/;
const ELISION_OR_APOSTROPHE = /\b(?:[ldj]|qu|[dn]ell)['’](?=[aeiouyh])|['’]/g;

/** The text as someone in a hurry would type it: no capitals, accents, apostrophes or wide letters. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  return APOSTROPHE_OR_BEYOND_ASCII.test(lower)
    ? withoutAccents(lower).replace(ELISION_OR_APOSTROPHE, '')
    : lower;
}
