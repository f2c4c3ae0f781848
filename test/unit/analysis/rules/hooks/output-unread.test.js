import { about, command, handler } from './fixtures.js';

describe('output-unread', () => {
  const { reports, accepts } = about('output-unread');

  it('reports plain text where the model does not get it', () => {
    reports(
      'warning',
      /on Stop/,
      handler('{ "type": "command", "command": ⟦"echo Run the tests"⟧ }', 'Stop'),
    );
  });

  it('accepts JSON, a log, and an event that reads text', () => {
    accepts(
      command(`echo '{"systemMessage": "Hi"}'`),
      command('echo done >> log'),
      command('echo Hi', { event: 'SessionStart' }),
    );
  });
});
