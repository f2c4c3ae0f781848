// Builds after `npm install`, and in the temporary clone that npm makes for an install from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT } from './lib/run.js';

const {
  npm_config_global: isGlobal,
  npm_config_global_prefix: prefix,
  _PACOTE_NO_PREPARE_: isClone,
} = process.env;

// npm passes `--global` on to the install in its clone. That install then fetches none of the build's packages,
// and puts a link to the clone, which is about to be deleted, where the package is to go.
if (isGlobal === 'true' && !existsSync(join(ROOT, 'node_modules/esbuild'))) {
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/tackle-hooks');
  const isLinked = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isClone && isLinked && realpathSync(place) === realpathSync(ROOT)) {
    unlinkSync(place);
    mkdirSync(place);
  }
  npm(['ci', '--global=false', '--prefix=.', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

await import('./build.js');
