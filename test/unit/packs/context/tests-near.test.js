import assert from 'node:assert/strict';
import { SourcePaths } from '../../../../src/packs/context/graph/paths.ts';
import { resolveImport } from '../../../../src/packs/context/graph/resolve.ts';
import { testsNear } from '../../../../src/packs/context/tests-near.ts';
import { Sandbox } from '../../../support/sandbox.js';

describe('imports', () => {
  const CASES = [
    ['src/a/b.ts', '../db/users.js', 'src/db/users.ts'],
    ['src/a/b.ts', '../db', 'src/db/index.ts'],
    ['test/a.js', '..', 'index.js'],
    ['src/a/b.ts', '@/db/users', 'src/db/users.ts'],
    ['src/a/b.ts', '@shop/ui', 'packages/ui/src/index.tsx'],
    ['src/a/b.ts', 'users'],
    ['src/a/b.ts', '../../../index'],
    ['app/test/a.js', '..', 'app/shop.js'],
    ['app/test/a.js', '../', 'app/shop.js'],
    ['app/test/a.js', '../shop', 'app/shop.js'],
    ['src/a/b.ts', 'app', 'app/shop.js'],
    ['app/test/a.js', '#log', 'app/lib/logger.js'],
    ['packages/ui/test/a.ts', '..', 'packages/ui/src/index.tsx'],
    ['web/pages/a.tsx', '@/db/users', 'web/source/db/users.ts'],
    ['web/pages/a.tsx', '@/ui/button', 'web/design/button.tsx'],
    ['web/pages/a.tsx', 'settings', 'web/source/config/index.ts'],
    ['web/pages/a.tsx', 'hooks', 'web/hooks.ts'],
    ['web/pages/a.tsx', 'react'],
    ['src/a/b.ts', 'settings'],
    ['OLD/A.JS', './UTIL', 'OLD/UTIL.JS'],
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
    ['src/main.rs', 'tax::Tax', 'src/tax/mod.rs'],
    ['src/main.rs', 'tax/rate.rs', 'src/tax/rate.rs'],
    ['src/main.rs', 'serde::tax::Tax'],
    ['tests/a.rs', 'my_shop::tax::Tax', 'src/tax/mod.rs'],
    ['tests/a.rs', 'my_shop::open', 'src/lib.rs'],
    ['A.java', 'shop', 'src/main/java/shop/Tax.java'],
    ['A.java', 'shop.Tax.rate', 'src/main/java/shop/Tax.java'],
    ['A.cs', 'Shop.Data', 'Shop.Data/Db.cs'],
    ['src/a.cpp', 'shop/cart.h', 'include/shop/cart.h'],
    ['spec/a_spec.rb', 'shop/cart', 'lib/shop/cart.rb'],
    ['a.php', 'App\\Models\\User', 'app/Models/User.php'],
  ];
  const SETTINGS = {
    'go.mod': 'module example.com/shop',
    'Cargo.toml': '[package]\nname = "my-shop"',
    'packages/ui/package.json': { name: '@shop/ui', main: 'dist/index.js' },
    'app/package.json': { name: 'app', main: 'shop.js', imports: { '#log': { node: './lib/logger.js' } } },
    'app/shop.d.ts': '',
    'web/tsconfig.json': { extends: ['@tsconfig/node20', './config/base'] },
    'web/config/base.json': `\ufeff{\r\n  // With comments, and a circle.\r\n  "extends": "../tsconfig.json",
      "compilerOptions": { "baseUrl": "..", "paths": {
        "@/*": ["missing/*", "source/*"], "@/ui/*": ["design/*"], "settings": ["source/config"], } } }`,
    'web/source/ui/button.tsx': '',
  };
  const paths = new SourcePaths(new Sandbox(SETTINGS).project, [
    ...new Set([...Object.keys(SETTINGS), ...CASES.flatMap(([, , ...files]) => files)]),
  ]);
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
