import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { applyEdits } from '../../../../src/platform/text.ts';
import { launchesOf } from '../../../../src/analysis/inventory/launches.ts';
import { Excerpt } from '../../../../src/formats/shell/excerpt.ts';
import { holds } from '../../../support/properties.js';

const SHELL = {
  folder: '/p q',
  variables: { HOME: '/h', DIR: '/p q', UNSET: undefined },
  repository: () => '/repo',
};

const scriptsOf = (command) => launchesOf(command, SHELL).flatMap(({ script }) => script ?? []);
const launchOf = (command, program) =>
  launchesOf(command, SHELL).find((launch) => launch.program === program);

describe('reading a command', () => {
  for (const [command, ...scripts] of [
    ['node "$DIR/a.js" b.js', '/p q/a.js'],
    ['"$DIR"/a.sh | ~/b.sh', '/p q/a.sh', '/h/b.sh'],
    ['cd "$DIR/x" && python3 -u -W ignore a.py', '/p q/x/a.py'],
    ['(cd /x; sh a.sh); sh b.sh', '/x/a.sh', '/p q/b.sh'],
    ['exec env A=1 timeout 5 node --no-warnings -r dotenv/config a.js', '/p q/a.js'],
    ['/usr/bin/env .venv/bin/python a.py', '/p q/a.py'],
    ['uv run --with httpx a.py; uv run python b.py', '/p q/a.py', '/p q/b.py'],
    ['npx -y tsx a.ts; deno run -A b.ts', '/p q/a.ts', '/p q/b.ts'],
    ['bash -euo pipefail -c \'node "$DIR/a.js"\'', '/p q/a.js'],
    ['node "${UNSET:-/x}/a.js" && node "${DIR:-.}/b.js"', '/x/a.js', '/p q/b.js'],
    ['A="$DIR/x"; export B=a.js; node "$A/$B"', '/p q/x/a.js'],
    ['node "$(git rev-parse --show-toplevel)/a.js"', '/repo/a.js'],
    ['out=$(node a.js) || true', '/p q/a.js'],
    ['./node_modules/.bin/prettier a.js; /usr/bin/say done'],
    ['node "${OTHER:-/x}/a.js"; node "$(dirname "$0")/a.js"; node ~ada/a.js; node *.js'],
    ['A=/x true; node "$A/a.js"'],
    ['[ "$X" ] && A=/x; node "$A/a.js"'],
    ['A="node a.js"; $A'],
    ['node --title a.js b.js; python3 -m a.b; uv run --directory x a.py'],
    ['bash -c "node \'$DIR/a.js\'"'],
    ['echo "node a.js" # ./b.sh'],
  ]) {
    it(command, () => assert.deepEqual(scriptsOf(command), scripts));
  }

  it('knows what guards a launch', () => {
    const guards = [
      'x',
      'cd "$DIR" || exit; x',
      'x || true',
      '[ "$A" ] && x',
      '[ -f a ] && x',
      'command -v x || exit 0; x',
    ];
    assert.deepEqual(
      guards.map((command) => launchOf(command, 'x').guard),
      [undefined, undefined, 'optional', 'optional', 'checked', 'checked'],
    );
  });

  it('knows whose failure is that of the command', () => {
    const deciding = (command) => launchOf(command, 'x').decidesExit;
    assert.deepEqual(
      ['x', 'x && y', 'y | x', 'y || x', 'y; x'].filter((command) => !deciding(command)),
      [],
    );
    assert.deepEqual(['x; y', 'x | y', 'x || y', 'x && y || z', 'x &', 'y $(x)'].filter(deciding), []);
  });

  it('copes with a value that doubles, and with deep nesting', () => {
    assert.deepEqual(scriptsOf(`a=x; ${'a=$a$a; '.repeat(100)}node "$a/a.js"`), []);
    for (const opening of ['$(', '( ', '{ ', 'if ', '"${a:-', 'env '])
      assert.deepEqual(scriptsOf(opening.repeat(5000)), []);
  });

  it('places every word within any command', () => {
    const pieces = [
      'node',
      'a.js',
      './b',
      'bash -c',
      'cd',
      'env',
      '$DIR',
      '${A:-',
      'if',
      'then',
      'fi',
      '<<E',
      'a=',
      '$(',
      '&&',
      '||',
      ...' \n"\'`\\(){};|&<>#~',
    ];
    holds(
      fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom('', ' ')), { maxLength: 20 }),
      (parts) => {
        const command = parts.flat().join('');
        for (const { source } of launchesOf(command, SHELL).flatMap(({ name, args }) => [name, ...args]))
          assert.ok(
            source.span.start >= 0 &&
              source.span.start <= source.span.end &&
              source.span.end <= command.length,
          );
      },
    );
  });
});

describe('an excerpt', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é😀"\'\\/$#:\n\t'), maxLength: 30 });
  const yamlIn = (style) => (value) =>
    stringify(
      { key: value },
      { defaultKeyType: 'PLAIN', defaultStringType: style, lineWidth: 20, minContentWidth: 5 },
    );
  const writers = [
    (value) => `key: ${JSON.stringify(value)}`,
    (value) =>
      `key: ${JSON.stringify(value).replace(/[é/]/g, (found) => (found === '/' ? '\\/' : '\\u00e9'))}`,
    ...['PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'].map(yamlIn),
  ];
  const cases = [fc.constantFrom(...writers), text, text];

  function wordIn(write, before, after) {
    const file = write(`${before}X${after}`);
    const value = parse(file).key;
    return {
      file,
      value,
      word: Excerpt.ofScalar(file, { start: 'key: '.length, end: file.length }, value).find('X'),
    };
  }

  it('is found exactly, however its string is written', () => {
    holds(...cases, (...drawn) => {
      const { file, word } = wordIn(...drawn);
      assert.equal(file.slice(word.span.start, word.span.end), 'X');
    });
  });

  it('is replaced without a change to the rest of its string', () => {
    const replacement = '"$A/it\'s\\b: #c"';
    holds(...cases, (...drawn) => {
      const { file, value, word } = wordIn(...drawn);
      assert.equal(
        parse(applyEdits(file, [word.replaceWith(replacement)])).key,
        value.replace('X', () => replacement),
      );
    });
  });

  it('falls back to the whole value where the file does not spell it', () => {
    assert.deepEqual(Excerpt.ofScalar('*alias', { start: 0, end: 6 }, 'node a.js').find('a.js').span, {
      start: 0,
      end: 6,
    });
  });
});
