// A made-up host with flat entries in a folder of files, which the core has never seen.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { itemsIn } from '../../../src/analysis/inventory/item.ts';
import { scanSetups } from '../../../src/analysis/inventory/scan.ts';
import { checkFile } from '../../../src/analysis/rules/check.ts';
import { itemsOf, membersOf, plainValue, treeAt } from '../../../src/formats/tree.ts';
import { itemRow } from '../../../src/health/rows/item-row.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { anything, object } from '../../../src/hosts/shapes.ts';
import { newHook } from '../../../src/setup/authoring/create.ts';
import { moveTo } from '../../../src/setup/authoring/move.ts';
import { switchOff } from '../../../src/setup/authoring/toggle.ts';
import { componentNamed } from '../../../src/setup/components/catalogue.ts';
import { HostSettings } from '../../../src/setup/components/host-settings.ts';
import { wire } from '../../../src/setup/components/wire.ts';
import { contextOf } from '../../support/inventory.js';
import { applyFix } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';

const MAIN = '.flat/hooks/main.json';
const OTHER = '.flat/hooks/other.json';
const FORMAT = { syntax: 'json', encoding: 'utf-8' };
const KEYS = ['bash', 'powershell', 'timeoutSec', 'matcher'];

const flat = {
  ...HOSTS.claude,
  id: 'flat',
  title: 'Flat',
  authoring: undefined,
  hookFacts: {
    ...HOSTS.claude.hookFacts,
    handlers: new Map([['command', object(Object.fromEntries(KEYS.map((key) => [key, anything()])))]]),
  },
  hookFormat: {
    keysToHandler: [],
    timeoutKey: 'timeoutSec',
    read: (root) =>
      membersOf(treeAt(root, 'hooks')).flatMap((event) =>
        itemsOf(event.value).map((entry, index) => {
          const [command, windowsCommand, timeout, matcher] = KEYS.map((key) => treeAt(entry, key));
          const [nodes, path] = [{ command, windowsCommand, timeout, matcher }, ['hooks', event.key, index]];
          return { event, entry, handler: entry, nodes, position: [index, 0], path };
        }),
      ),
    commandHandler: (bash) => ({ bash }),
    build: (fields) => ({ entry: fields, handler: fields }),
    entryOf: ({ entry }) => plainValue(entry),
    listPath: (event) => ['hooks', event],
    removalPath: (_root, path) => path,
  },
  wiring: {
    ...HOSTS.claude.wiring,
    settingsFiles: [MAIN],
    handler: ({ script, args }) => ({ bash: `node ${script} ${args} || true`, timeoutSec: 10 }),
  },
  survey: ({ project, environment, disk }) => ({
    trusted: true,
    places: Object.entries({ project, user: environment.home }).flatMap(([scope, base]) => {
      const folder = join(base, '.flat/hooks');
      const names = new Set(['main.json', ...disk.list(folder).filter((name) => name.endsWith('.json'))]);
      return Array.from(names, (name) => ({
        kind: 'settings',
        path: join(folder, name),
        scope,
        format: FORMAT,
      }));
    }),
  }),
};

function inventoryIn(sandbox) {
  const context = contextOf(sandbox);
  return scanSetups(context, new Map([[flat, flat.survey(context)]]));
}

function rowsIn(sandbox) {
  const inventory = inventoryIn(sandbox);
  return inventory.files
    .flatMap(itemsIn)
    .map((item) => itemRow(item, inventory))
    .map(({ name, events, state }) => `${name} ${events} ${state}`);
}

function findingsIn(sandbox) {
  const inventory = inventoryIn(sandbox);
  return inventory.files.flatMap((file) => checkFile(file, inventory));
}

function change(sandbox, make) {
  const inventory = inventoryIn(sandbox);
  applyFix(make(inventory, inventory.files.flatMap(itemsIn)[0]));
}

describe('a host with flat entries', () => {
  it('gets a row for each hook, and findings at their spans, but none about the nested shape', () => {
    const sandbox = new Sandbox({
      [MAIN]: { hooks: { PreToolUse: [{ matcher: 'Bash', bash: 'node "$CLAUDE_PROJECT_DIR/gone.cjs"' }] } },
      [OTHER]: { hooks: { Stop: [{ bash: 'echo done >> log', powershell: 'echo done', timeoutSec: 5000 }] } },
    });
    assert.deepEqual(rowsIn(sandbox)[0], 'gone.cjs PreToolUse(Bash) broken');
    assert.match(rowsIn(sandbox)[1], /^echo Stop (?!broken)/);
    const findings = findingsIn(sandbox);
    assert.deepEqual(
      findings.map(({ rule, file, span }) => [rule, file.source.text.slice(span.start, span.end)]),
      [
        ['script-missing', String.raw`\"$CLAUDE_PROJECT_DIR/gone.cjs\"`],
        ['hook-timeout', '5000'],
      ],
    );
    assert.match(findings[1].message, /"timeoutSec" is in seconds in Flat/);
  });

  it('has a hook added, switched off and moved out in its own format', () => {
    const sandbox = new Sandbox();
    const hook = { scope: 'project', event: 'PreToolUse', matcher: 'Bash', name: 'guard', language: 'sh' };
    change(sandbox, (inventory) => newHook(inventory, flat, hook));
    const running = (base) => ({
      hooks: { PreToolUse: [{ matcher: 'Bash', bash: `sh "${base}/.flat/hooks/scripts/guard.sh"` }] },
    });
    assert.deepEqual(sandbox.readJson(MAIN), running('$CLAUDE_PROJECT_DIR'));
    change(sandbox, (inventory, item) => moveTo(inventory, item, 'user'));
    assert.deepEqual([sandbox.readJson(MAIN), sandbox.readJson(`~/${MAIN}`)], [{}, running('$HOME')]);
    assert.deepEqual(rowsIn(sandbox), ['guard.sh PreToolUse(Bash) healthy']);
    change(sandbox, switchOff);
    assert.deepEqual(rowsIn(sandbox), ['guard.sh PreToolUse(Bash) disabled']);
  });

  it('loses a copy of a hook to the fix', () => {
    const entry = { bash: 'true' };
    const sandbox = new Sandbox({ [MAIN]: { hooks: { Stop: [entry, entry] } } });
    applyFix(findingsIn(sandbox).find(({ rule }) => rule === 'hook-duplicate').fixes[0]);
    assert.deepEqual(sandbox.readJson(MAIN).hooks.Stop, [entry]);
  });

  it("has Tackle's own hook wired once, and taken out down to the byte", () => {
    const sandbox = new Sandbox({ [MAIN]: { hooks: { PreToolUse: [{ bash: 'true' }] } } });
    const [context, component] = [contextOf(sandbox), componentNamed('pre-tool-use')];
    const settings = new HostSettings(context, flat, {}, { containers: {} });
    const draft = { context, settings: [settings], note() {} };
    wire(draft, component, {});
    wire(draft, component, {});
    assert.deepEqual(JSON.parse(settings.main.editor.text).hooks.PreToolUse, [
      { bash: 'true' },
      { bash: 'node .tackle/hooks/pre-tool-use.cjs flat || true', timeoutSec: 10 },
    ]);
    settings.unwire(component);
    assert.equal(settings.main.editor.text, sandbox.read(MAIN));
  });
});
