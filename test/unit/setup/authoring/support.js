import assert from 'node:assert/strict';
import { Disk } from '../../../../src/platform/disk.ts';
import { Refusal } from '../../../../src/platform/errors.ts';
import { itemsIn } from '../../../../src/analysis/inventory/item.ts';
import { scan } from '../../../../src/analysis/inventory/scan.ts';
import { applyFix, findingsIn } from '../../../support/rules.js';

export const PROJECT = '.claude/settings.json';
export const LOCAL = '.claude/settings.local.json';
export const USER = '~/.claude/settings.json';

export const definition = (name, more = '', body = 'Body.') =>
  `---\nname: ${name}\ndescription: Does ${name}.\n${more}---\n${body}\n`;

/** Settings with one handler, given whole or by its command. */
export const withHook = (handler, event = 'PreToolUse') => ({
  hooks: {
    [event]: [{ hooks: [{ type: 'command', ...(handler.length ? { command: handler } : handler) }] }],
  },
});

export const inventoryOf = ({ project, environment }) => scan({ project, environment, disk: new Disk() });

/** The skill or agent that the file defines, or else its hook at `index`. */
export function itemIn(sandbox, name, index = 0) {
  const inventory = inventoryOf(sandbox);
  return [
    inventory,
    itemsIn(inventory.files.find(({ source }) => source.path === sandbox.path(name)))[index],
  ];
}

export function applied(fix) {
  applyFix(fix);
  return fix;
}

export function assertClean(sandbox) {
  const faults = findingsIn(sandbox).filter(({ severity }) => severity !== 'info');
  assert.deepEqual(
    faults.map(({ message }) => message),
    [],
  );
}

export function assertRefused(action, reason) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof Refusal, error);
    assert.match(error.message, reason);
    return true;
  });
}

/** As Notepad saves a file. */
export const windowsStyle = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
