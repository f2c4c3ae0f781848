import assert from 'node:assert/strict';
import { appendFileSync, symlinkSync, utimesSync } from 'node:fs';
import { Feed } from '../../../src/sessions/steps/feed.ts';
import { pack } from '../../../src/sessions/activity/packing.ts';
import { INITIAL_STATE, nextState } from '../../../src/apps/timeline/state.ts';
import { doneLine, logOf, longSession } from '../../support/entries.js';
import { contextOf } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';

describe('Feed', () => {
  let sandbox, feed, page;
  const shown = () => page.calls.map(({ summary }) => summary);
  const poll = () => {
    feed.pollSessions();
    do feed.pollChanges();
    while (feed.isBehind);
  };
  const write = (log, second, ids) => {
    sandbox.write({ [log]: ids.map((id, index) => doneLine(id, index, { summary: id })).join('') });
    utimesSync(sandbox.path(log), second, second);
    poll();
  };
  const act = (session, second, ...ids) => write(logOf(session), second, ids);
  const open = (project) => {
    page = INITIAL_STATE;
    feed = new Feed({ ...contextOf(sandbox), project }, (news) => {
      page = nextState(page, news.calls ? { ...news, calls: pack(news.calls) } : news);
    });
    feed.pick();
  };
  beforeEach(() => {
    sandbox = new Sandbox();
    open(sandbox.project);
    act('one', 100, 'a');
  });

  it('goes on to a new session', () => {
    assert.deepEqual(shown(), ['a']);
    act('two', 101, 'x');
    assert.deepEqual(shown(), ['x']);
  });

  it('stays with one of two sessions that are both at work, until it falls quiet', () => {
    act('two', 101, 'x');
    act('one', 102, 'a', 'b');
    assert.deepEqual(shown(), ['x']);
    act('one', 120, 'a', 'b', 'c');
    assert.deepEqual(shown(), ['a', 'b', 'c']);
  });

  it('stays with a session that the user picked, until its log is gone', () => {
    feed.pick('claude-one');
    act('two', 200, 'x');
    assert.deepEqual(shown(), ['a']);
    sandbox.remove(logOf('one'));
    poll();
    assert.deepEqual(shown(), ['x']);
  });

  it('sends the totals and the overview after the rows, and keeps them up to date', () => {
    const figures = () => [page.totals?.hasDetail, page.sessions[0].overview?.calls];
    assert.deepEqual(figures(), [undefined, undefined]);
    feed.pollFigures();
    assert.deepEqual(figures(), [false, 1]);
    act('one', 101, 'a', 'b');
    feed.pollFigures();
    assert.deepEqual(figures(), [false, 2]);
  });

  it('starts over with a log that was cut', () => {
    act('one', 101, 'a', 'b', 'c');
    act('one', 102, 'c');
    assert.deepEqual(shown(), ['c']);
  });

  it('gives the end of a long log first, and then all of it', () => {
    appendFileSync(sandbox.path(logOf('one')), longSession(0, 6000));
    feed.pick();
    assert.deepEqual([page.calls, page.preview.calls.at(-1).summary], [undefined, 'step 5999']);
    poll();
    assert.deepEqual(shown(), ['a', ...Array.from({ length: 6000 }, (_, index) => `step ${index}`)]);
  });

  describe('in a repository with worktrees', () => {
    const listed = () => page.sessions.map(({ host, place }) => `${host} ${place}`);
    beforeEach(() => {
      sandbox.git('init', '-b', 'main');
      sandbox.git('commit', '--allow-empty', '-m', 'Begin');
      sandbox.git('worktree', 'add', '-b', 'fix/täx', '.claude/worktrees/tax');
      sandbox.git('worktree', 'add', '--detach', '../beside');
      write(`.claude/worktrees/tax/${logOf('one')}`, 200, ['nested']);
      write(`../beside/${logOf('two', 'codex')}`, 300, ['beside']);
    });

    it("lists every worktree's sessions, from any of them and through a link", () => {
      symlinkSync(sandbox.project, sandbox.path('../link'));
      for (const folder of ['.', '../beside', '../link']) {
        open(sandbox.path(folder));
        assert.deepEqual(listed(), ['codex beside', 'claude fix/täx', 'claude main']);
      }
    });

    it('follows a worktree inside the folder, and shows one elsewhere when it is picked', () => {
      assert.deepEqual([shown(), feed.shown.project], [['nested'], sandbox.path('.claude/worktrees/tax')]);
      feed.pick(page.sessions[0].id);
      poll();
      assert.deepEqual(shown(), ['beside']);
    });

    it('forgets a worktree that was deleted', () => {
      sandbox.remove('.claude/worktrees');
      poll();
      assert.deepEqual([listed(), shown()], [['codex beside', 'claude main'], ['a']]);
    });
  });
});
