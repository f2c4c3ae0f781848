// Runs test/windows with Node for Windows: directly there, and elsewhere under Wine. Arguments go to Mocha.
import { installPackages } from './lib/packages.js';
import { run } from './lib/run.js';
import { build } from './lib/vsix.js';
import { runUnderWine } from './lib/wine.js';

// The usual configuration loads tsx, whose compiler is a program for this system.
const MOCHA = [
  ...['node_modules/mocha/bin/mocha.js', '--no-config', '--no-color', '--timeout=300000', '--exit'],
  ...['--forbid-only', '--forbid-pending', 'test/windows', ...process.argv.slice(2)],
];

installPackages();
build();
if (process.platform === 'win32') run(process.execPath, MOCHA);
else process.exitCode = await runUnderWine(MOCHA);
