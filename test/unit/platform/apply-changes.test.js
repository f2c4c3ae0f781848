import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { Disk } from '../../../src/platform/disk.ts';
import { applyChanges } from '../../../src/platform/apply-changes.ts';
import { editFile, setText } from '../../../src/platform/file-change.ts';
import { snapshot } from '../../support/installed.js';
import { Sandbox } from '../../support/sandbox.js';

describe('applying changes', () => {
  let sandbox, scope;
  const read = (name) => new Disk().readText(sandbox.path(name));
  const edit = (name) => editFile(read(name), { start: 0, end: 1, text: 'X' });
  const set = (name, text) => setText(sandbox.path(name), read(name), text);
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
    scope = { project: sandbox.project };
  });

  it('keeps the byte order mark, the line ends, the mode and a link', () => {
    chmodSync(sandbox.path('a'), 0o640);
    applyChanges(scope, [edit('link')]);
    assert.equal(sandbox.read('a'), '\ufeffX\r\n');
    assert.equal(statSync(sandbox.path('a')).mode & 0o777, 0o640);
    assert.ok(lstatSync(sandbox.path('link')).isSymbolicLink());
  });

  it('gives the run bit only to those who may read', () => {
    chmodSync(sandbox.path('a'), 0o640);
    applyChanges(scope, [{ kind: 'make-executable', path: sandbox.path('a') }]);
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
    it(`refuses to ${name}, and applies none of the others`, () => {
      const before = snapshot(sandbox.root);
      assert.throws(() => applyChanges(scope, [edit('b'), change()]), reason);
      assert.deepEqual(snapshot(sandbox.root), before);
    });
  }

  for (const [what, name, text] of [
    ['edit a file that has changed', 'b', 'mine'],
    ['delete a file that has changed', 'b', undefined],
    ['write a file that has appeared', 'c', 'mine'],
  ]) {
    it(`refuses to ${what} since it was read`, () => {
      const change = set(name, text);
      sandbox.write({ [name]: 'newer' });
      assert.throws(() => applyChanges(scope, [change]), /changed in the meantime/);
      assert.equal(sandbox.read(name), 'newer');
    });
  }

  it('writes a missing file through its link', () => {
    applyChanges(scope, [set('dangling', 'new')]);
    assert.equal(sandbox.read('nowhere'), 'new');
  });

  it('replaces a Latin-1 file only if it keeps a copy', () => {
    const { bytes } = read('latin');
    const [copy] = applyChanges(scope, [{ ...set('latin', 'new'), keepCopy: true }]);
    assert.deepEqual([sandbox.read('latin'), readFileSync(copy)], ['new', bytes]);
  });
});
