// Runs the `*.test.js` files of this folder in the extension host, through @vscode/test-electron.
import { runTests } from '@vscode/test-electron';
import { join } from 'node:path';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';

const here = (name) => join(REPOSITORY, 'test/extension', name);

await runTests({
  vscodeExecutablePath: here('code-server.js'),
  launchArgs: [new Sandbox().project],
  extensionDevelopmentPath: REPOSITORY,
  extensionTestsPath: here('index.cjs'),
});
