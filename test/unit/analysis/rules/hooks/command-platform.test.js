import { about } from './fixtures.js';

const guard = (keys) => ({ '.github/hooks/a.json': `{ "hooks": { "preToolUse": [{ ${keys} }] } }` });

describe('command-platform', () => {
  const { reports, accepts } = about('command-platform');

  it('reports a hook that has a command only for Windows', () =>
    reports('error', /also blocks every call/, guard('"powershell": ⟦"./a.ps1"⟧')));

  it('accepts one that has another too', () => {
    for (const key of ['bash', 'command']) accepts(guard(`"powershell": "./a.ps1", "${key}": "true"`));
  });
});
