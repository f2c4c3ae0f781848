import assert from 'node:assert/strict';
import { about, AGENT, command, frontmatter, handler, SETTINGS, SKILL, under } from './fixtures.js';

const GOOD = '{ "type": "command", "command": "true" }';
const slow = (timeout) => `{ "type": "command", "command": "true", "timeout": ${timeout} }`;

describe('hook-shape', () => {
  const { reports, accepts, fixes } = about('hook-shape');

  it('says that a fault under a strict event costs the file', () => {
    const { findings } = reports(
      'error',
      /all its hooks are off: "timeout" must be a number above 0, not "5"/,
      handler(slow('⟦"5"⟧')),
    );
    assert.equal(findings[0].hooks, undefined);
  });

  it('says that a fault under another event costs one hook', () => {
    const { findings } = reports('error', /skips this hook/, handler(`${GOOD}, ${slow('⟦0⟧')}`, 'Stop'));
    assert.deepEqual(findings[0].hooks, [findings[0].file.hooks[1]]);
  });

  it('says what a skill and an agent lose', () => {
    reports('error', /all of this skill's hooks/, { [SKILL]: frontmatter('command: ⟦[a]⟧') });
    reports('error', /drops this whole agent/, { [AGENT]: frontmatter('command: ⟦[a]⟧') });
  });

  it('reports a table that is a list, and a URL that is none', () => {
    reports('error', /whole file/, { [SETTINGS]: '{ "hooks": ⟦[{ "event": "Stop" }]⟧ }' });
    reports('error', /a whole URL/, handler('{ "type": "http", "url": ⟦"/x"⟧ }'));
  });

  it('accepts empty lists, null and keys that it does not know', () => {
    accepts(
      under('PreToolUse', 'null'),
      under('PreToolUse', '[{ "hooks": [] }]'),
      command('true', { timeout: 1.5, colour: 1 }),
      { [SETTINGS]: '{ "hooks": null }' },
    );
  });

  it('mends values, names and missing lists', () => {
    fixes(handler(slow('⟦"5"⟧')), handler(slow('5')));
    fixes(handler('{ "type": ⟦"Command"⟧, "command": "true" }'), handler(GOOD));
    fixes(handler('{ "type": "command", ⟦"commands"⟧: "true" }'), handler(GOOD));
    fixes(handler('⟦{ "command": "true" }⟧'), handler('{ "command": "true", "type": "command" }'));
    fixes(handler('⟦"true"⟧'), handler('{\n  "type": "command",\n  "command": "true"\n}'));
    fixes(under('Stop', '⟦{ "hooks": [] }⟧'), under('Stop', '[{"hooks":[]}]'));
    fixes(
      under('Stop', `[{ "hooks": ⟦${GOOD}⟧ }]`),
      under('Stop', '[{ "hooks": [{"type":"command","command":"true"}] }]'),
    );
    fixes(
      under('PreToolUse', '[{ "matcher": ⟦["Edit", "Write"]⟧, "hooks": [] }]'),
      under('PreToolUse', '[{ "matcher": "Edit|Write", "hooks": [] }]'),
    );
  });

  it('wraps a bare handler in the style of the file', () => {
    const file = (entry) =>
      `\ufeff${JSON.stringify({ hooks: { PreToolUse: [entry] } }, null, 4).replaceAll('\n', '\r\n')}`;
    const bare = { type: 'command', command: 'true' };
    fixes(
      { [SETTINGS]: file({ matcher: 'Bash', ...bare }).replace(/\{[^{}]*\}/, '⟦$&⟧') },
      { [SETTINGS]: file({ matcher: 'Bash', hooks: [bare] }) },
    );
  });
});
