import assert from 'node:assert/strict';
import { copilot } from '../../../../../src/hosts/copilot/index.ts';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { about, command, movedTo } from './fixtures.js';

describe('command-powershell', () => {
  const { reports, accepts, fixes } = about('command-powershell');
  const inPowerShell = (line) => ({ ...command(line, { shell: 'powershell' }), 'a.js': '' });
  const forWindows = (commandWindows) => ({
    ...movedTo('.codex/hooks.json', command('true', { commandWindows })),
    'a.js': '',
  });

  it('warns of a program in quotes with no call operator', () => {
    reports('warning', /Put & before it/, forWindows("⟦'C:\\a b\\c.cmd'⟧ stop"));
    fixes(forWindows("⟦'C:\\c.cmd'⟧"), forWindows("& 'C:\\c.cmd'"));
    accepts(forWindows("'Done'"), forWindows("'a.cmd' | Out-File b"), forWindows("'a.cmd' -eq $b"));
  });

  it("warns of the host's variable without env:", () => {
    const before = inPowerShell('node ⟦$CLAUDE_PROJECT_DIR⟧/a.js');
    const [finding] = reports('warning', /is empty/, before).findings;
    assert.ok(finding.isSuspect);
    fixes(before, inPowerShell('node $env:CLAUDE_PROJECT_DIR/a.js'));
    accepts(
      ...['${CLAUDE_PROJECT_DIR}', '$HOME', '$PWD', "'$CLAUDE_PROJECT_DIR'"].map((word) =>
        inPowerShell(`echo ${word}`),
      ),
    );
  });

  it('knows that Gemini CLI pastes a folder with quotes, and leaves a command for all systems as it is', () => {
    const verdicts = (line) => {
      const files = movedTo('.gemini/settings.json', command(line, { event: 'BeforeTool' }));
      return findingsIn(new Sandbox(files, { platform: 'win32' })).map(({ message, fixes }) => [
        /empty|quotes/.exec(message)[0],
        fixes,
      ]);
    };
    assert.deepEqual(verdicts('node $GEMINI_PROJECT_DIR/a.js'), [['quotes', []]]);
    assert.deepEqual(verdicts('node "${GEMINI_PROJECT_DIR}/a.js"'), [['empty', []]]);
    assert.deepEqual(verdicts('echo $GEMINI_PROJECT_DIR'), []);
  });

  it('knows that Copilot fills in a variable only for a plugin', () => {
    const fills = (plugin) =>
      copilot.hookFacts.variables.fillsForPowerShell(
        '${CLAUDE_PROJECT_DIR}',
        copilot.hookVariables('/a', plugin),
      );
    assert.deepEqual([fills({ name: 'p', root: '/p' }), fills()], [true, false]);
  });

  it('finds on any system that the script for Windows is missing, which leaves the hook healthy there', () => {
    const [finding] = reports('warning', /On Windows.*b\.js/, forWindows('& node ⟦.\\b.js⟧')).findings;
    assert.ok(!finding.isSuspect);
    accepts(forWindows('& node .\\a.js'), forWindows('node C:\\b.js'), forWindows('.\\tool'));
  });
});
