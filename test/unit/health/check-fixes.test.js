import assert from 'node:assert/strict';
import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { Disk } from '../../../src/platform/disk.ts';
import { applyFix } from '../../../src/health/check/apply-fix.ts';
import { snapshot } from '../../support/installed.js';
import { Sandbox } from '../../support/sandbox.js';

describe('applying a fix', () => {
  let sandbox, bounds;
  const edit = (name) => ({
    kind: 'edit',
    path: sandbox.path(name),
    edits: [{ start: 0, end: 1, text: 'X' }],
  });
  const move = (name, to) => ({ kind: 'move', path: sandbox.path(name), to: sandbox.path(to) });
  const create = (name) => ({ kind: 'create', path: sandbox.path(name), text: 'new' });

  beforeEach(() => {
    sandbox = new Sandbox({
      a: '\ufeffa\r\n',
      b: 'b',
      latin: Buffer.from('caf\xe9', 'latin1'),
      bigEndian: Buffer.from('\ufeffa', 'utf16le').swap16(),
      '~/mine': 'mine',
    });
    symlinkSync(sandbox.home, sandbox.path('out'));
    symlinkSync('a', sandbox.path('link'));
    symlinkSync('nowhere', sandbox.path('dangling'));
    bounds = { project: sandbox.project, disk: new Disk() };
  });

  it('keeps the byte order mark, the line ends, the mode and a link', () => {
    chmodSync(sandbox.path('a'), 0o640);
    applyFix(bounds, { changes: [edit('link')] });
    assert.equal(sandbox.read('a'), '\ufeffX\r\n');
    assert.equal(statSync(sandbox.path('a')).mode & 0o777, 0o640);
    assert.ok(lstatSync(sandbox.path('link')).isSymbolicLink());
  });

  it('gives the run bit only to those who may read', () => {
    chmodSync(sandbox.path('a'), 0o640);
    applyFix(bounds, { changes: [{ kind: 'make-executable', path: sandbox.path('a') }] });
    assert.equal(statSync(sandbox.path('a')).mode & 0o777, 0o750);
  });

  const REFUSED = {
    'edit a Latin-1 file': [() => edit('latin'), /not UTF-8/],
    'edit a big-endian file': [() => edit('bigEndian'), /not UTF-8/],
    'edit outside the folder': [() => edit('~/mine'), /outside/],
    'edit through a link that leaves it': [() => edit('out/mine'), /outside/],
    'move through such a link': [() => move('a', 'out/a'), /outside/],
    'move a link': [() => move('link', 'deeper/link'), /is a link/],
    'move over a file': [() => move('a', 'latin'), /exists/],
    'create over a file': [() => create('a'), /exists/],
    'create over a dangling link': [() => create('dangling'), /exists/],
  };
  for (const [name, [change, reason]] of Object.entries(REFUSED)) {
    it(`refuses to ${name}, and applies no part of the fix`, () => {
      const before = snapshot(sandbox.root);
      assert.throws(() => applyFix(bounds, { changes: [edit('b'), change()] }), reason);
      assert.deepEqual(snapshot(sandbox.root), before);
    });
  }

  it('refuses a file that has changed since it was checked', () => {
    bounds.disk.read(sandbox.path('b'));
    sandbox.write({ b: 'newer' });
    assert.throws(() => applyFix(bounds, { changes: [edit('b')] }), /changed in the meantime/);
  });
});
