import { about, handler } from './fixtures.js';

describe('hook-type', () => {
  const { reports, accepts } = about('hook-type');

  it('reports a prompt where there is no conversation', () => {
    reports(
      'error',
      /type "prompt" does not work on SessionStart/,
      handler('{ "type": ⟦"prompt"⟧, "prompt": "Ok?" }', 'SessionStart'),
    );
    accepts(handler('{ "type": "prompt", "prompt": "Ok?" }', 'Stop'));
  });
});
