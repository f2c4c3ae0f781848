import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { writesIn } from '../../../src/formats/shell/writes.ts';
import { holds } from '../../support/properties.js';

const folder = resolve('/shop');
const pathsIn = (line) =>
  writesIn(line, { folder, variables: {} }, (path) => path === folder).map(({ path }) => path);

const WRITE = [
  'echo a > .env',
  'echo a >>"./.env"',
  'make &> .env',
  '{ echo a; } >| .env',
  'cat <<END > .env\na\nEND',
  'echo a | sudo -u root tee -a .env',
  "sed -i.bak 's/a/b/' .env",
  "perl -pi -e 's/a/b/' .env",
  'cp sample .env',
  'cp other/.env .',
  'cp -t . other/.env',
  'mv .env old',
  'dd if=sample of=.env',
  'git rm .env',
  'cd src && : > ../.env',
  '(cd src); touch .env',
  'file=.env; echo a > "$file"',
  'for file in a .env; do rm "$file"; done',
  'echo "$(truncate -s 0 .env)"',
  `bash -lc "sh -c 'echo a > .env'"`,
  'bash <<END\nrm .env\nEND',
  'eval "rm .env"',
  'Set-Content -Path .env -Value a',
];
const LEAVE = [
  'cat .env > copy',
  'wc -l < .env 2>&1',
  'echo "a > .env"',
  "git commit -m 'rm .env'",
  'cat <<END\nrm .env\nEND',
  'cp .env backup',
  "sed -n 's/a/b/p' .env",
  "perl -Mstrict -ne 'print' .env",
  'git rm --cached .env',
  'cd src && touch .env',
  'env A=1 grep rm .env',
  'ls # > .env',
];

describe('writesIn', () => {
  it('finds a plain write, and no mere mention', () => {
    const found = [...WRITE, ...LEAVE].filter((line) => pathsIn(line).includes(resolve(folder, '.env')));
    assert.deepEqual(found, WRITE);
  });

  it('takes any mix of those pieces', () => {
    const pieces = [...WRITE, ...LEAVE].flatMap((line) => line.split(/(?=\W)/));
    holds(fc.array(fc.constantFrom(...pieces)), (words) =>
      pathsIn(words.join('')).every((path) => path === resolve(path)),
    );
  });
});
