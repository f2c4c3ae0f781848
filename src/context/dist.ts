import { resolve } from 'node:path';

/** Every bundle lies here, beside the grammars. Tests run the source itself, from the repository's root. */
export const DIST =
  typeof __filename === 'string' && __filename.endsWith('.cjs') ? __dirname : resolve('dist');
