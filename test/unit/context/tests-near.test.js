import assert from 'node:assert/strict';
import { SourcePaths } from '../../../src/context/graph/paths.ts';
import { resolveImport } from '../../../src/context/graph/resolve.ts';
import { testsNear } from '../../../src/context/tests-near.ts';
import { Sandbox } from '../../support/sandbox.js';

describe('imports', () => {
  const CASES = [
    ['src/a/b.ts', '../db/users.js', 'src/db/users.ts'],
    ['src/a/b.ts', '../db', 'src/db/index.ts'],
    ['test/a.js', '..', 'index.js'],
    ['src/a/b.ts', '@/db/users', 'src/db/users.ts'],
    ['src/a/b.ts', '@shop/ui', 'packages/ui/src/index.tsx'],
    ['src/a/b.ts', 'users'],
    ['src/a/b.ts', '../../../index'],
    ['tests/test_a.py', 'shop.cart.Cart', 'py/shop/cart.py'],
    ['py/shop/cart.py', '.json', 'py/shop/json.py'],
    ['py/shop/cart.py', '.VERSION', 'py/shop/__init__.py'],
    ['py/shop/cart.py', 'json.loads'],
    ['main.go', 'example.com/shop/http', 'http/server.go'],
    ['http/server.go', 'example.com/shop', 'main.go'],
    ['main.go', 'net/http'],
    ['main.go', 'example.org/other/http'],
    ['src/main.rs', 'self::tax', 'src/tax/mod.rs'],
    ['src/tax/rate.rs', 'super::Tax', 'src/tax/mod.rs'],
    ['src/main.rs', 'crate::tax::rate::Rate', 'src/tax/rate.rs'],
    ['A.java', 'shop.Tax.rate', 'src/main/java/shop/Tax.java'],
    ['A.cs', 'Shop.Data', 'Shop.Data/Db.cs'],
    ['src/a.cpp', 'shop/cart.h', 'include/shop/cart.h'],
    ['spec/a_spec.rb', 'shop/cart', 'lib/shop/cart.rb'],
    ['a.php', 'App\\Models\\User', 'app/Models/User.php'],
  ];
  const paths = new SourcePaths(
    CASES.flatMap(([, , ...files]) => files),
    new Map([
      ['example.com/shop', '.'],
      ['@shop/ui', 'packages/ui'],
    ]),
  );
  for (const [from, module, ...files] of CASES)
    it(`resolves ${module} from ${from}`, () => assert.deepEqual(resolveImport(paths, from, module), files));
});

describe('testsNear', () => {
  const sandbox = new Sandbox({
    'src/cart.ts': 'export function total() {}',
    'src/tax.ts': 'export function vatRate() {}',
    'src/lonely.ts': 'export function lonely() {}',
    'src/index.ts': `export * from './tax';\nexport * from './lonely';`,
    'src/cart.test.ts': 'it()',
    'test/checkout.js': `import { total } from '../src/cart.js';`,
    'test/api.js': `import { vatRate } from '../src';`,
    'test/support/carts.js': `import { total } from '../../src/cart.js';`,
    'test/gone.js': `import '../src/deleted.js';`,
    'shop/a/util.py': 'def f(): pass',
    'shop/b/util.py': 'def f(): pass',
    'tests/a/test_util.py': 'pass',
    'db/open.go': 'package db\nfunc Open() {}',
    'db/all_test.go': 'package db\nfunc TestIt() { Open() }',
    'db/other_test.go': 'package db',
  });
  for (const [file, ...tests] of [
    ['src/cart.ts', 'src/cart.test.ts', 'test/checkout.js'],
    ['src/tax.ts', 'test/api.js'],
    ['src/lonely.ts'],
    ['src/deleted.ts', 'test/gone.js'],
    ['test/api.js', 'test/api.js'],
    ['shop/a/util.py', 'tests/a/test_util.py'],
    ['shop/b/util.py'],
    ['db/open.go', 'db/all_test.go'],
    ['../cart.ts'],
  ])
    it(`finds those of ${file}`, async () =>
      assert.deepEqual(await testsNear(sandbox.project, [file]), tests));
});
