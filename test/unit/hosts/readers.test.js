import assert from 'node:assert/strict';
import { entry, healthIn } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';

/** Claude Code is told to take Gemini CLI's folder for its own, so both read one settings file. */
function rowsOf(settings) {
  const sandbox = new Sandbox({ '~/.gemini/settings.json': settings });
  sandbox.variables.CLAUDE_CONFIG_DIR = sandbox.path('~/.gemini');
  return healthIn(sandbox).rows;
}

const hooks = { SessionStart: [entry('true')] };
const messagesOf = ({ remarks }) => remarks.map(({ message }) => message);

describe('a settings file that two hosts read', () => {
  it('gives each hook one row, which names both', () => {
    const rows = rowsOf({ hooks: { SessionStart: [entry('true'), entry('date')] } });
    assert.deepEqual(
      rows.map(({ name, hosts, state }) => [name, hosts, state]),
      ['true', 'date'].map((name) => [name, ['claude', 'gemini'], 'healthy']),
    );
  });

  it("has the second host's verdict on a hook", () => {
    const [row, ...others] = rowsOf({ hooks: { Stop: [entry('true')] } });
    assert.deepEqual([row.state, others], ['broken', []]);
    assert.match(messagesOf(row).join(), /Gemini CLI/);
    assert.doesNotMatch(messagesOf(row).join(), /Claude Code (has|never|ignores|drops)/);
  });

  it("has each host's verdict on the file", () => {
    const text = JSON.stringify({ hooks });
    assert.match(
      messagesOf(rowsOf(`// A comment.\n${text}`)[0]).join(),
      /^JSON allows no comments\. Claude Code drops[^.]*\.$/,
    );
    assert.match(
      messagesOf(rowsOf(`\ufeff${text}`)[0]).join(),
      /^It starts with a byte order mark, so Gemini CLI refuses/,
    );
  });

  it('says once what both hosts say', () => {
    const [row] = rowsOf({ hooks: { SessionStart: [entry('no-such-program')] } });
    assert.equal(row.state, 'broken');
    assert.equal(row.remarks.length, 1);
  });

  it('is disabled only once both have it off', () => {
    const [half] = rowsOf({ hooks, disableAllHooks: true });
    assert.equal(half.state, 'healthy');
    assert.deepEqual(messagesOf(half), [
      'A setting switches all hooks off in Claude Code: disableAllHooks in ~/.gemini/settings.json.',
    ]);
    const [whole] = rowsOf({ hooks, disableAllHooks: true, hooksConfig: { enabled: false } });
    assert.equal(whole.state, 'disabled');
  });
});
