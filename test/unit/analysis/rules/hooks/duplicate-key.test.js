import assert from 'node:assert/strict';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { moveTo } from '../../../../../src/setup/authoring/move.ts';
import { switchOff, switchOn } from '../../../../../src/setup/authoring/toggle.ts';
import { fixFolder } from '../../../../../src/health/check/fix-folder.ts';
import { findItem, identityOf } from '../../../../../src/analysis/inventory/identity.ts';
import { itemsIn } from '../../../../../src/analysis/inventory/item.ts';
import { contextOf, entry, healthIn, inventoryIn } from '../../../../support/inventory.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { applied, assertRefused, definition, itemIn, LOCAL } from '../../../setup/authoring/support.js';
import { about, handler, SETTINGS, SKILL, under, verdicts, withPlugin } from './fixtures.js';

const run = (name) => `{ "type": "command", "command": "touch ${name}" }`;
const group = (name) => `{ "hooks": [${run(name)}] }`;
const table = (members) => ({ [SETTINGS]: `{ "hooks": { ${members} } }` });
const TWICE = `"Stop": [${group('a')}, ${group('b')}], "Stop": [${group('c')}]`;

describe('duplicate-key', () => {
  const { reports, accepts, fixes } = about('duplicate-key');

  it('reports the key whose hooks are lost, and gives each a broken row', () => {
    const { sandbox } = reports(
      'error',
      /the 2 hooks here never run/,
      table(TWICE.replace('"Stop"', '⟦$&⟧')),
    );
    assert.deepEqual(
      healthIn(sandbox).rows.map(({ state }) => state),
      ['broken', 'broken', 'healthy'],
    );
    assert.deepEqual(verdicts(withPlugin({ 'hooks/hooks.json': table(TWICE)[SETTINGS] })), [
      'duplicate-key: error',
    ]);
  });

  it('lets the editor find a lost hook by its identity', () => {
    const inventory = inventoryIn(new Sandbox(table(TWICE)));
    const items = inventory.files.flatMap(itemsIn);
    assert.deepEqual(
      items.map((item) => findItem(inventory, identityOf(item)).hook.command),
      ['touch a', 'touch b', 'touch c'],
    );
  });

  it('only warns where nothing is lost, and judges nothing that the host does not see', () => {
    const warns = (files) => reports('warning', /Keep one/, files);
    warns(table(`⟦"Stop"⟧: [], "Stop": [${group('a')}]`));
    warns(table(`⟦"Stop"⟧: [${group('a')}], "Stop": [${group('b')}, ${group('a')}]`));
    warns(under('PreToolUse', `[{ ⟦"matcher"⟧: "Bash", "matcher": "Edit|Bash", "hooks": [${run('a')}] }]`));
    warns(under('Stop', `[{ ⟦"matcher"⟧: "a", "matcher": "b", "hooks": [${run('a')}] }]`));
    const hiddenFault = table(`"PreToolUse": [{ "hooks": [{ "type": 1 }] }], "PreToolUse": [${group('a')}]`);
    assert.deepEqual(verdicts(new Sandbox(hiddenFault)), ['duplicate-key: error']);
  });

  it('accepts remarks, and a key that overrides a merged one', () => {
    accepts(table(`"//": "a", "//": "b", "Stop": [${group('a')}]`), {
      [SKILL]: definition('s', `x: &x\n  Stop: [${group('a')}]\nhooks:\n  <<: *x\n  Stop: [${group('b')}]\n`),
    });
  });

  it("merges an entry's lists, and parts what has run together", () => {
    fixes(
      under('Stop', `[{ ⟦"hooks"⟧: [ ${run('a')} ], "hooks": [ ${run('b')} ] }]`),
      under('Stop', `[{ "hooks": [ ${run('a')}, ${run('b')} ] }]`),
    );
    const [bash, edit] = ['Bash', 'Edit'].map((tool) => `"matcher": "${tool}", "hooks": [${run(tool)}]`);
    const parted = fixes(
      under('PreToolUse', `[{ ${bash.replace(/"matcher"|"hooks"/g, '⟦$&⟧')}, ${edit} }]`),
      under('PreToolUse', `[{ ${bash} }, { ${edit} }]`),
    );
    const guessed = fixes(
      handler('{ "type": "command", ⟦"command"⟧: "touch a", "command": "touch b" }'),
      handler(`${run('a')}, ${run('b')}`),
    );
    assert.deepEqual([parted.needsReview, guessed.needsReview], [undefined, true]);
  });

  it('keeps comments, in frontmatter of mixed indents and in Gemini settings', () => {
    const yaml = (...lines) => ({ [SKILL]: definition('s', `${lines.join('\n')}\n`) });
    fixes(
      yaml(
        'hooks:',
        '  ⟦Stop⟧:',
        `  - ${group('a')} # a`,
        '  Stop:',
        '      # b',
        `      - ${group('b')} # c`,
      ),
      yaml('hooks:', '  Stop:', `  - ${group('a')} # a`, '  # b', `  - ${group('b')} # c`),
    );
    const gemini = (members) => ({ '.gemini/settings.json': `{ "hooks": {\n${members}\n} }` });
    fixes(
      gemini(`⟦"AfterAgent"⟧: [ /* a, */ ${group('a')}],\n"AfterAgent": [ // b\n${group('b')} /* c */]`),
      gemini(`"AfterAgent": [ /* a, */ ${group('a')}, // b\n${group('b')} /* c */]`),
    );
  });

  it('loses no hook in a merge, and keeps indents and line ends', () => {
    const events = fc.array(fc.constantFrom('Stop', 'stop', 'STOP', 'SessionEnd'), {
      minLength: 1,
      maxLength: 3,
    });
    const layout = fc.record({
      tables: fc.array(events, { minLength: 1, maxLength: 3 }),
      indent: fc.constantFrom('  ', '    ', '\t'),
      lineEnd: fc.constantFrom('\n', '\r\n'),
      file: fc.constantFrom(SETTINGS, SKILL, '.codex/hooks.json'),
    });
    const holds = ({ tables, indent, lineEnd, file }) => {
      const write = (value) =>
        (file === SKILL
          ? definition('s', stringify(value, { indent: indent === '  ' ? 2 : 4 }))
          : JSON.stringify(value, null, indent)
        )
          .replace(/_\d+/g, '')
          .replaceAll('\n', lineEnd);
      const written = [];
      const member = (event) => [`${event}_${written.length}`, [entry(`touch ${written.push(event)}`)]];
      const root = tables.map((names, index) => [`hooks_${index}`, Object.fromEntries(names.map(member))]);
      const sandbox = new Sandbox({ [file]: write(Object.fromEntries(root)) });
      assert.deepEqual(fixFolder(contextOf(sandbox), sandbox.project).reports, []);

      const { hooks } = inventoryIn(sandbox).files.find(({ source }) => source.path === sandbox.path(file));
      assert.deepEqual(
        hooks.map(({ event, command }) => `${command} ${event.key}`).sort(),
        written.map((event, index) => `touch ${index + 1} ${event.replace(/stop/i, 'Stop')}`).sort(),
      );
      const merged = {};
      for (const { event, command } of hooks) (merged[event.key] ??= []).push(entry(command));
      assert.equal(sandbox.read(file), write({ hooks: merged }));
    };
    fc.assert(fc.property(layout, holds), { seed: 1, numRuns: 60 });
  });

  it('keeps a move or a switch from dropping or waking what is hidden', () => {
    const sandbox = new Sandbox({
      ...table(TWICE),
      [SKILL]: definition('s'),
      [LOCAL]: '{ "skillOverrides": { "t": "off" }, "skillOverrides": { "s": "off" } }',
    });
    for (const index of [0, 2])
      assertRefused(() => moveTo(...itemIn(sandbox, SETTINGS, index), 'user'), /"Stop" is there twice/);
    assertRefused(() => switchOn(...itemIn(sandbox, SKILL)), /"skillOverrides" is there twice/);
    applied(switchOff(...itemIn(sandbox, SETTINGS, 2)));
    assert.equal(sandbox.read(SETTINGS), table(TWICE)[SETTINGS].replace('touch c', 'exit 0;# disabled; $&'));
  });
});
