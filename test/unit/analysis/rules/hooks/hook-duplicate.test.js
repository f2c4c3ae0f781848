import { about, handler, under } from './fixtures.js';

const run = (line) => `{ "type": "command", "command": ${line} }`;
const entry = (line, matcher = '') => `{ "matcher": "${matcher}", "hooks": [${run(line)}] }`;

describe('hook-duplicate', () => {
  const { accepts, fixes } = about('hook-duplicate');

  it('removes a copy, with its entry if that holds nothing else', () => {
    fixes(handler(`${run('"ls"')}, ${run('⟦"ls"⟧')}`), handler(run('"ls"')));
    fixes(
      under('PreToolUse', `[${entry('"ls"')}, ${entry('⟦"ls"⟧', '*')}]`),
      under('PreToolUse', `[${entry('"ls"')}]`),
    );
  });

  it('accepts one command under two matchers', () => {
    accepts(under('PreToolUse', `[${entry('"ls"', 'Edit')}, ${entry('"ls"', 'Bash')}]`));
  });
});
