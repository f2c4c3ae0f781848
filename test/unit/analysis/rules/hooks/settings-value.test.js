import { about, SETTINGS } from './fixtures.js';

describe('settings-value', () => {
  const { reports, accepts, fixes } = about('settings-value');

  it('reports a wrong value at any depth', () => {
    for (const json of [
      '"model": ⟦null⟧',
      '"permissions": { "defaultMode": ⟦"yolo"⟧ }',
      '"statusLine": ⟦{ "type": "command" }⟧',
      '"cleanupPeriodDays": ⟦0⟧',
      '"availableModels": ["a", ⟦1⟧]',
    ])
      reports('error', /drops this whole file/, { [SETTINGS]: `{ ${json} }` });
  });

  it('accepts unknown keys and what the host puts up with', () => {
    accepts({
      [SETTINGS]:
        '{ "constructor": 1, "env": { "A": 1 }, "permissions": { "allow": [3] }, "attribution": false }',
    });
  });

  it('takes quotes off, mends a slip and makes a list', () => {
    const change = (before, after) => fixes({ [SETTINGS]: before }, { [SETTINGS]: after });
    change('{ "disableAllHooks": ⟦"false"⟧ }', '{ "disableAllHooks": false }');
    change('{ "defaultShell": ⟦"Bash"⟧ }', '{ "defaultShell": "bash" }');
    change('{ "permissions": { "allow": ⟦"Read"⟧ } }', '{ "permissions": { "allow": ["Read"] } }');
  });
});
