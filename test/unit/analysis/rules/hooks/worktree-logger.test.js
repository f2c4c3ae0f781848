import { about, handler, SETTINGS } from './fixtures.js';

describe('worktree-logger', () => {
  const { reports, accepts } = about('worktree-logger');

  it('reports a hook that prints nothing', () => {
    reports(
      'error',
      /prints nothing/,
      handler('{ "type": "command", "command": ⟦"jq -c . | cat >> log"⟧ }', 'WorktreeCreate'),
    );
  });

  it('warns of a command that serves many events', () => {
    const entries = (json) => `[{ "hooks": [{ "type": "command", "command": ${json} }] }]`;
    const hooks = `"Stop": ${entries('"log"')}, "Setup": ${entries('"log"')}, "WorktreeCreate": ${entries('⟦"log"⟧')}`;
    reports('warning', /as a logger does/, { [SETTINGS]: `{ "hooks": { ${hooks} } }` });
  });

  it('accepts a hook that may print a path, and a logger beside it', () => {
    const both =
      '{ "type": "command", "command": "cat >> log" }, { "type": "command", "command": "mktemp -d" }';
    accepts(handler(both, 'WorktreeCreate'));
  });
});
