// Starts the `tackle` command from Tackle's runtime, so that skills reach it when it is not on PATH.
// @tackle-version 0.1.0
const { existsSync } = require('node:fs');
const { resolve } = require('node:path');

const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
const cli = resolve(home, 'runtime/dist/cli.cjs');

if (existsSync(cli)) {
  // The agent may have changed folder.
  process.chdir(resolve(process.argv[1], '../../..'));
  require(cli);
} else {
  console.error(
    "Tackle's runtime is not on this machine. " +
      'To get it, open the project in VS Code with the Tackle extension, or run `tackle install`.',
  );
  process.exitCode = 1;
}
