import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { Feed } from '../../src/activity/feed.ts';
import { INITIAL_STATE, nextState } from '../../src/webview/state.ts';
import { doneLine, logOf } from '../support/entries.js';
import { Sandbox } from '../support/sandbox.js';

describe('Feed', () => {
  let sandbox, feed, page;
  const shown = () => page.steps.map(({ id }) => id);
  const act = (session, second, ...ids) => {
    sandbox.write({ [logOf(session)]: ids.map((id, index) => doneLine(id, index)).join('') });
    utimesSync(sandbox.path(logOf(session)), second, second);
    feed.pollSessions();
    feed.pollSteps();
  };
  beforeEach(() => {
    [sandbox, page] = [new Sandbox(), INITIAL_STATE];
    feed = new Feed(sandbox.project, (message) => (page = nextState(page, message)));
    feed.pick();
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
    feed.pollSessions();
    assert.deepEqual(shown(), ['x']);
  });
});
