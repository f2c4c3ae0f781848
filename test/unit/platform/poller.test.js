import assert from 'node:assert/strict';
import { Disk } from '../../../src/platform/disk.ts';
import { Poller } from '../../../src/platform/poller.ts';
import { DiskWatcher } from '../../../src/platform/watch.ts';
import { Sandbox } from '../../support/sandbox.js';

const HOUR_MS = 3_600_000;

describe('the poller', () => {
  let poller, subscriptions;
  beforeEach(() => ([poller, subscriptions] = [new Poller(), []]));
  afterEach(() => subscriptions.forEach((each) => each.dispose()));

  const counted = (interval, poll) => {
    const counter = { count: 0 };
    subscriptions.push(poller.subscribe(() => (counter.count++, poll?.()), interval));
    return counter;
  };
  /** Resolves once a subscriber that never pauses has had some turns. */
  const someTurns = () =>
    new Promise((done) => {
      const counter = counted(
        () => 1,
        () => counter.count === 5 && done(),
      );
    });

  it('pauses without the focus only those that ask for it', async () => {
    const paused = counted((isFocused) => (isFocused ? 1 : Infinity));
    poller.setFocused(false);
    await someTurns();
    assert.equal(paused.count, 0);
  });

  it('catches up at once when the focus comes back, and only then', async () => {
    const [slow, hidden] = [counted(() => HOUR_MS), counted(() => Infinity)];
    for (const [isFocused, count] of [
      [true, 0],
      [false, 0],
      [true, 1],
    ]) {
      poller.setFocused(isFocused);
      await someTurns();
      assert.deepEqual([slow.count, hidden.count], [count, 0]);
    }
  });

  it('waits for a slow poll, and goes on with the others', async () => {
    const slow = counted(
      () => 0,
      () => new Promise(() => {}),
    );
    await someTurns();
    poller.setFocused(false);
    poller.setFocused(true);
    await someTurns();
    assert.equal(slow.count, 1);
  });

  it('forgets one that ends during its own poll', async () => {
    const once = counted(
      () => 0,
      () => subscriptions[0].dispose(),
    );
    await someTurns();
    assert.equal(once.count, 1);
  });

  it('watches the disk less often after two slow looks, but not after one', () => {
    let look, interval;
    const watcher = new DiskWatcher({ subscribe: (...given) => ([look, interval] = given) });
    watcher.disk.refresh = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    const usualMs = interval(true);
    look();
    assert.equal(interval(true), usualMs);
    look();
    assert.ok(interval(true) > usualMs);
  });

  it('looks at once for a path that it depends on, or that is new in a folder that it has listed', () => {
    const sandbox = new Sandbox({ 'skills/a/SKILL.md': 'old', 'src/a.js': '' });
    const watcher = new DiskWatcher({ subscribe: () => {} });
    let changes = 0;
    watcher.onDidChange(() => changes++);
    watcher.disk.list(sandbox.path('skills'));
    sandbox.write({ 'skills/b/SKILL.md': 'new', 'src/a.js': 'changed' });
    watcher.refreshAround([sandbox.path('src/a.js')]);
    assert.equal(changes, 0);
    watcher.refreshAround([sandbox.path('skills/b/SKILL.md')]);
    assert.deepEqual([changes, watcher.disk.list(sandbox.path('skills'))], [1, ['a', 'b']]);
  });

  it('takes a folder for changed only when an answer about it is, and goes on watching it', () => {
    const sandbox = new Sandbox({ '.git/HEAD': '', 'skills/a.md': '' });
    const disk = new Disk();
    disk.isFolder(sandbox.path('.git'));
    disk.list(sandbox.path('skills'));
    sandbox.write({ '.git/index.lock': '', 'skills/a.tmp': '' });
    sandbox.remove('skills/a.tmp');
    assert.equal(disk.refresh(), false);
    sandbox.remove('.git');
    assert.equal(disk.refresh(), true);
    sandbox.write({ 'skills/b/SKILL.md': '' });
    assert.equal(disk.refresh(), true);
  });

  it('takes a search for changed only when its result is', () => {
    const sandbox = new Sandbox({ 'a.md': '' });
    const disk = new Disk();
    const search = () =>
      disk.search('pages', (own) => own.list(sandbox.project).filter((name) => name.endsWith('.md')));
    assert.deepEqual(search(), ['a.md']);
    sandbox.write({ 'src/b.js': '' });
    assert.equal(disk.refreshSearches(), false);
    sandbox.write({ 'b.md': '', 'lib/c.js': '' });
    assert.deepEqual([disk.refresh(), disk.refreshSearches(), search()], [false, true, ['a.md', 'b.md']]);
  });

  it('lets two views of one disk read and watch a file once, and keeps unsaved text to its own', async () => {
    const sandbox = new Sandbox({ 'a.md': 'saved', 'b.md': 'old' });
    const [a, b] = [sandbox.path('a.md'), sandbox.path('b.md')];
    const watcher = new DiskWatcher(poller);
    subscriptions.push(watcher);
    const editor = new Disk(watcher.disk);
    assert.equal(editor.read(a), watcher.disk.read(a));
    editor.overlay(a, 'unsaved');
    assert.deepEqual([editor.read(a).text, watcher.disk.read(a).text], ['unsaved', 'saved']);
    editor.read(b);
    sandbox.write({ 'b.md': 'changed' });
    await new Promise((done) => watcher.onDidChange(done));
    assert.equal(editor.read(b).text, 'changed');
  });
});
