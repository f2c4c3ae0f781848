import assert from 'node:assert/strict';
import { committed, json, SHOP } from './shop.js';

describe("a branch's commits", () => {
  const tangled = (name, branches) =>
    `/** Decides. */\nexport function ${name}(a) {\n${'  if (a) a--;\n'.repeat(branches)}}\n`;
  const password = (value) => `const url = 'postgres://shop:${value}@db.shop.internal/shop';\n`;
  let sandbox;
  before(() => {
    sandbox = committed({
      ...SHOP,
      'src/rules.js': `${password('Vq83kd0Zp1xT')}${tangled('stays', 20)}${tangled('grows', 20)}${tangled('leaves', 20)}export const bare = 1;\n`,
      'src/old.js': `${password('Hn57wq2Lr9cB')}export function renamedFile() {}\n`,
      'src/gone.js': `${password('Jm41tz8Ks6dF')}export function dropped() {}\n`,
    });
    sandbox.git('checkout', '-qb', 'work');
    sandbox.git('mv', 'src/old.js', 'src/new.js');
    sandbox.remove('src/gone.js');
    sandbox.edit('src/money.js', (text) => text.replace('(cents)', '(cents, unit)') + tangled('leaves', 20));
    sandbox.write({
      'src/rules.js': `\n\n${password('Vq83kd0Zp1xT')}${tangled('stays', 21)}${tangled('grows', 40)}export const bare = 2;\nexport const fresh = 1;\n`,
      'src/db.js': `${password('Xc92pf5Gy3nW')}/** Opens it. */\nexport function connect() {}\n`,
    });
    sandbox.git('add', '.');
    sandbox.git('commit', '-qm', 'Work');
  });

  it('are what `callers` starts from, with the command that shows them', async () => {
    const { stdout } = await sandbox.tackle('callers');
    const [, commit] = /^The change: 1 commit since main \(git diff (\w+)\)\./.exec(stdout);
    assert.ok(sandbox.git('rev-parse', 'main').startsWith(commit));
    assert.match(stdout, /formatMoney · src\/money\.js:2 · signature changed · 4 uses/);
    assert.deepEqual((await json(sandbox, 'callers', '--base', 'HEAD')).symbols, []);
    const refused = await sandbox.tackle('callers', '--base', '--output=made');
    assert.deepEqual([refused.code, sandbox.has('made')], [1, false]);
    assert.equal((await sandbox.tackle('callers', 'total', '--base', 'main')).code, 2);
  });

  it('are audited for what they brought, and not for what was there or has moved', async () => {
    const found = async (...args) => {
      const { code, stdout } = await sandbox.tackle('audit', '--format', 'json', ...args);
      return [code, ...JSON.parse(stdout).findings.map(({ kind, file, line }) => `${kind} ${file}:${line}`)];
    };
    const inRules = ['complexity src/rules.js:29', 'undocumented src/rules.js:72'];
    assert.deepEqual(await found('--changed'), [
      1,
      'secret src/db.js:1',
      inRules[0],
      'untested src/db.js:3',
      inRules[1],
    ]);
    assert.deepEqual(await found('--base', 'main', 'src/rules.js'), [0, ...inRules]);
    assert.deepEqual(await found('--base', 'HEAD'), [0]);
  });
});
