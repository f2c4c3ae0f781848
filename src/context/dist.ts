import { resolve } from 'node:path';

/** Every bundle lies here, beside the grammars. Tests run the source itself, from the repository's root. */
export const DIST = typeof __dirname === 'undefined' ? resolve('dist') : __dirname;
