// Dry runs as each host starts them on Windows, in a real PowerShell. Elsewhere, POWERSHELL must name one.
import assert from 'node:assert/strict';
import { executeHook } from '../../src/analysis/simulation/execute-hook.ts';
import { HOSTS } from '../../src/hosts/index.ts';
import { inventoryIn } from '../support/inventory.js';
import { executable, Sandbox } from '../support/sandbox.js';

const WINDOWS = process.platform === 'win32';

/** Each with the exit code that the host sees for the script's 2. */
const HANDLERS = {
  claude: [{ command: '& node "${CLAUDE_PROJECT_DIR}/a.js"', shell: 'powershell' }, 2],
  codex: [{ command: 'false', commandWindows: '& node ./a.js; exit $LASTEXITCODE' }, 2],
  gemini: [{ command: 'Set-Location $GEMINI_PROJECT_DIR; node a.js' }, 2],
  copilot: [{ bash: 'false', powershell: 'node "$env:COPILOT_PROJECT_DIR/a.js"' }, 1],
};

describe('a dry run in PowerShell', () => {
  for (const [id, [handler, wanted]] of WINDOWS || process.env.POWERSHELL ? Object.entries(HANDLERS) : [])
    it(`gives a hook of ${id} its input, and passes on its output and exit code`, async () => {
      const script = "console.log(JSON.parse(require('fs').readFileSync(0)).word); process.exitCode = 2;";
      const sandbox = new Sandbox({ 'a.js': script }, { platform: 'win32', name: "Zoë's (1) & co" });
      if (!WINDOWS) {
        sandbox.write({ '~/powershell': executable(`#!/bin/sh\nexec '${process.env.POWERSHELL}' "$@"\n`) });
        sandbox.variables.PATH += `:${sandbox.home}`;
      }
      const variables = { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' };
      const hook = { host: HOSTS[id], event: 'SessionStart', handler };
      const { stdout, stderr, exitCode } = await executeHook(
        inventoryIn(sandbox),
        hook,
        { word: 'hello' },
        { variables },
      );
      assert.deepEqual([stdout.trim(), stderr, exitCode], ['hello', '', wanted]);
    });
});
