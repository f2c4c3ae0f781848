import assert from 'node:assert/strict';
import { applyFix, findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { about, command, DIR, SETTINGS } from './fixtures.js';

describe('path-personal', () => {
  const { reports, accepts } = about('path-personal');

  it("reports someone's home folder in a shared file only", () => {
    reports('warning', /one machine only/, command('node ⟦/Users/ada/shop/a.js⟧'));
    accepts(
      { '.claude/settings.local.json': command('node /Users/ada/a.js')[SETTINGS] },
      command('node ~/a.js'),
      command('/usr/bin/true'),
    );
  });

  it('starts the path from the project, or from the home folder', () => {
    for (const [name, fixed] of [
      ['a.js', `${DIR}/a.js`],
      ['~/a.js', '$HOME/a.js'],
    ]) {
      const sandbox = new Sandbox({ [name]: '' });
      sandbox.write(command(`node "${sandbox.path(name)}"`));
      applyFix(findingsIn(sandbox)[0].fixes[0]);
      assert.equal(sandbox.read(SETTINGS), command(`node "${fixed}"`)[SETTINGS]);
    }
  });
});
