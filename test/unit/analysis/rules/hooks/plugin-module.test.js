import assert from 'node:assert/strict';
import { positionOf } from '../../../../../src/analysis/rules/rule.ts';
import { explain } from '../../../../../src/analysis/simulation/explain.ts';
import { healthIn, inventoryIn } from '../../../../support/inventory.js';
import { applyFix, findingsIn } from '../../../../support/rules.js';
import { verdicts, withPlugin } from './fixtures.js';

const GUARD = `import type { Register } from 'claude-code';
export const register: Register = (on) => {
  // on('prompt.submit', () => {});
  on('tool.call', { tool: ['Edit', 'Write'] }, () => ({ deny: 'No.' }));
  on('ui.render', ($, e, next) => next(e));
};`;
const withMod = (code) => withPlugin({ 'hooks/hooks.json': { modules: ['./mod.ts'] }, 'hooks/mod.ts': code });
const rowsIn = (sandbox) => healthIn(sandbox).rows.map(({ name, events, state }) => [name, ...events, state]);

describe('plugin-module', () => {
  it('gives a mod a row for each event that it listens to', () => {
    const sandbox = withMod(GUARD);
    assert.deepEqual(verdicts(sandbox), []);
    assert.deepEqual(rowsIn(sandbox), [
      ['mod.ts', 'PreToolUse(Edit|Write)', 'healthy'],
      ['mod.ts', 'ui.render', 'healthy'],
    ]);
  });

  it('lets What fires? name it for its tools', () => {
    const inventory = inventoryIn(withMod(GUARD));
    const running = (tool) =>
      explain(inventory, { kind: 'tool', tool })
        .stages.slice(0, 1)
        .flatMap(({ hooks }) => hooks.filter(({ runs }) => runs).map(({ name }) => name));
    assert.deepEqual([running('Edit'), running('Bash')], [['mod.ts'], []]);
  });

  it('breaks one that exports no register', () => {
    const sandbox = withMod('export const setUp = 1;');
    assert.deepEqual(
      [verdicts(sandbox), rowsIn(sandbox)],
      [['plugin-module: error'], [['mod.ts', 'PreToolUse', 'broken']]],
    );
  });

  it('marks an unknown event in the module, and mends a slip', () => {
    const sandbox = withMod(GUARD.replace('ui.render', 'ui.rendr'));
    const [finding] = findingsIn(sandbox);
    const { source, span } = positionOf(finding);
    assert.equal(source.text.slice(span.start, span.end), "'ui.rendr'");
    applyFix(finding.fixes[0]);
    assert.equal(sandbox.read('~/p/hooks/mod.ts'), GUARD);
  });
});
