import assert from 'node:assert/strict';
import { traceKey } from '../../../src/sessions/evidence/sources.ts';
import { TraceIndex } from '../../../src/sessions/evidence/trace-index.ts';
import { Sandbox } from '../../support/sandbox.js';

const LOG = '.tackle/state/activity/claude-1.jsonl';
const NOW = Date.now();
const line = (event, secondsAgo) =>
  `${JSON.stringify({ event, receivedAt: new Date(NOW - secondsAgo * 1000).toISOString() })}\n`;

describe('the index of what has run', () => {
  let sandbox, index;
  const countAfter = async (text, event) => {
    sandbox.write({ [LOG]: text });
    await index.refresh();
    return index.of([traceKey('log', 'hook', event)]).length;
  };
  beforeEach(() => {
    sandbox = new Sandbox();
    index = new TraceIndex(sandbox.project, sandbox.environment);
  });

  it('counts a line once, however it arrives', async () => {
    const text = line('Stop', 2) + line('Stop', 1);
    assert.equal(await countAfter(text.slice(0, -10), 'Stop'), 1);
    assert.equal(await countAfter(text.slice(0, -1), 'Stop'), 2);
    assert.equal(await countAfter(text, 'Stop'), 2);
    assert.equal(await index.refresh(), false);
  });

  it('goes on after a file was cut', async () => {
    assert.equal(await countAfter(line('Stop', 9) + line('Stop', 8) + line('Stop', 7), 'Stop'), 3);
    assert.equal(await countAfter(line('Stop', 7) + line('Stop', 1), 'Stop'), 4);
  });

  it('reads a file from its start once a longer one has replaced it', async () => {
    assert.equal(await countAfter(line('Stop', 9), 'Stop'), 1);
    assert.equal(await countAfter(line('PreToolUse', 2) + line('PreToolUse', 1), 'PreToolUse'), 2);
  });
});
