import { executable } from '../../../../support/sandbox.js';
import { about, command } from './fixtures.js';

const script = (line, name, code) => ({ ...command(line), [name]: executable(code) });

describe('script-syntax', () => {
  const { reports, accepts } = about('script-syntax');

  it('names the line in JavaScript of either kind', () => {
    reports('error', /line 2 of a\.cjs/, script('node a.cjs || true', 'a.cjs', 'a();\n⟦b(;⟧\n'));
    reports('error', /line 2 of a\.mjs/, script('node a.mjs', 'a.mjs', "import 'x';\n⟦b(;⟧\n"));
    reports('error', /line 2 of a\.js/, script('node a.js', 'a.js', "import 'x';\n⟦b(;⟧\n"));
    reports('error', /line 2 of a /, script('./a', 'a', '#!/usr/bin/env node\n⟦b(;⟧\n'));
  });

  it('says that a broken shell script also blocks', () => {
    reports('error', /line 2 .*blocks every call/, script('bash a.sh', 'a.sh', 'ls\n⟦echo "$(if)"⟧\n'));
  });

  it('reads Python, and what a script imports', () => {
    reports('error', /line 2 of a\.py/, script('python3 a.py', 'a.py', 'import sys\n⟦print "a"⟧\n'));
    reports('error', /line 1 of b\.cjs/, {
      ...script('node a.cjs', 'a.cjs', "require('./b.cjs');"),
      'b.cjs': 'b(⟦;⟧',
    });
    accepts(
      script(
        'python3 a.py',
        'a.py',
        'match a:\n    case [b, *_] if (c := b):\n        print(f"{c!r:>{b}}")\n',
      ),
    );
  });

  it('accepts what some Node can run', () => {
    accepts(
      script('node a.js', 'a.js', "import 'x';\nawait 1;\n"),
      script('node a.cjs', 'a.cjs', '#!/usr/bin/env node\n{ using a = b(); }\nreturn;\n'),
      script('node a.ts', 'a.ts', 'let a: number;'),
      script('node --import tsx a.js', 'a.js', '<a />'),
    );
  });

  it('accepts what no shell will read', () => {
    accepts(
      script('./a.sh', 'a.sh', '#!/bin/sh\nexec node "$0"\nfunction (\n'),
      script('./a.sh', 'a.sh', '#!/bin/zsh\nfor a (1 2) ls\n'),
    );
  });
});
