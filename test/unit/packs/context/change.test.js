import assert from 'node:assert/strict';
import { changeIn, describeChange } from '../../../../src/packs/context/change.ts';
import { Sandbox } from '../../../support/sandbox.js';

describe('the change to review', () => {
  let sandbox;
  const commit = (name, ...trailers) => {
    sandbox.write({ [name]: name });
    sandbox.git('add', '.');
    sandbox.git('commit', '-qm', `Add ${name}\n\n${trailers.join('\n')}`);
  };
  const seen = (base, folder = '.') => {
    const change = changeIn(sandbox.path(folder), base);
    return [change.base.description, ...change.files].join(', ');
  };
  const push = (branch, at = 'HEAD') => {
    sandbox.git('config', 'remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*');
    sandbox.git('update-ref', `refs/remotes/origin/${branch}`, at);
    sandbox.git('config', `branch.${branch}.remote`, 'origin');
    sandbox.git('config', `branch.${branch}.merge`, `refs/heads/${branch}`);
  };
  const branch = (...args) => sandbox.git('checkout', '-q', ...args);

  beforeEach(() => {
    sandbox = new Sandbox({});
    sandbox.git('init', '-q', '-b', 'main');
    commit('first.js');
  });

  it("is a branch's own commits in a clean tree, also with a detached HEAD and from a subfolder", () => {
    branch('-b', 'work');
    commit('a.js');
    branch('main');
    commit('theirs.js');
    branch('work');
    commit('app/b.js');
    push('work');
    sandbox.write({ '.tackle/tasks/t.md': '', 'node_modules/x/index.js': '' });
    assert.equal(seen(), '2 commits since main, a.js, app/b.js');
    assert.equal(seen(undefined, 'app'), '2 commits since main, b.js');
    branch('--detach');
    assert.equal(seen(), '2 commits since main, a.js, app/b.js');
  });

  it('is what is uncommitted in any other, with a word on the rest, and both with a base', () => {
    branch('-b', 'work');
    commit('a.js');
    sandbox.write({ 'b.js': '' });
    assert.equal(seen(), 'no commits, b.js');
    const [, hint] = /To include 1 commit since main, add --base (\w+)\.$/.exec(
      describeChange(changeIn(sandbox.project)),
    );
    assert.equal(seen(hint), `1 commit since ${hint}, a.js, b.js`);
    assert.equal(seen('main'), '1 commit since main, a.js, b.js');
  });

  it("starts from the nearest main branch, by the remote's name for it, and past a local one that is behind", () => {
    branch('-b', 'work');
    commit('pulled.js');
    push('main');
    commit('released.js');
    assert.equal(seen(), '1 commit since main, released.js');
    push('stable');
    sandbox.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/stable');
    commit('a.js');
    assert.equal(seen(), '1 commit since stable, a.js');
    assert.equal(seen('stable'), '1 commit since stable, a.js');
    assert.equal(seen('origin/main'), '2 commits since origin/main, a.js, released.js');
  });

  it('is, on the main branch, what has not been pushed', () => {
    sandbox.git('branch', 'develop');
    commit('old.js');
    push('main');
    assert.match(describeChange(changeIn(sandbox.project)), /no uncommitted changes.*--base HEAD~1/);
    assert.equal(seen('HEAD~1'), '1 commit since HEAD~1, old.js');
    commit('a.js');
    commit('b.js', 'Task: t1');
    assert.equal(seen(), '2 commits since origin/main, a.js, b.js');
    assert.equal(seen('main'), '2 commits since origin/main, a.js, b.js');
  });

  it("is, with no remote, the latest story's commits", () => {
    commit('loose.js', 'Task: t1');
    assert.equal(seen(), '1 commit of the latest tasks, loose.js');
    commit('a.js', 'Task: t2', 'Story: s1', 'Epic: e1');
    commit('b.js', 'Task: t3', 'Story: s1', 'Epic: e1');
    assert.equal(seen(), '2 commits of the story s1, a.js, b.js');
    branch('--detach');
    assert.equal(seen(), '2 commits of the story s1, a.js, b.js');
  });

  it("takes in a task's commit that is the first, but not for a shallow clone's oldest", () => {
    sandbox.git('commit', '--amend', '-qm', 'Start\n\nTask: t1');
    assert.equal(seen(), '1 commit of the latest tasks, first.js');
    commit('a.js', 'Task: t2');
    sandbox.git('clone', '-q', '--depth=1', `file://${sandbox.project}`, 'copy');
    assert.equal(seen(undefined, 'copy'), 'no commits');
  });

  it('refuses a base that is none, looks like an option, or shares no history', () => {
    for (const name of [
      'nope',
      '',
      '--output=made',
      '-h',
      '--all',
      'main..HEAD',
      '^main',
      'first.js',
      'HEAD:first.js',
    ])
      assert.throws(() => seen(name), /There is no branch, tag or commit/, name);
    assert.ok(!sandbox.has('made'));
    branch('--orphan', 'other');
    commit('a.js');
    assert.throws(() => seen('main'), /no commit in common with "main"/);
    assert.equal(seen(), 'no commits');
  });
});
