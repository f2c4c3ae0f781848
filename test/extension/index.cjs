const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { format } = require('node:util');

exports.run = async () => {
  // The editor hands `vscode` to `require` only, and the tests are ES modules.
  globalThis.vscode = require('vscode');
  const { default: Mocha } = await import('mocha');
  Mocha.reporters.Base.consoleLog = (...args) => console.log(`mocha:${format(...args)}`);
  const mocha = new Mocha({ timeout: 300_000, color: false, forbidOnly: true, forbidPending: true });
  for (const name of readdirSync(__dirname).filter((file) => file.endsWith('.test.js')))
    mocha.addFile(join(__dirname, name));
  await mocha.loadFilesAsync();
  const failures = await new Promise((done) => mocha.run(done));
  if (failures > 0) throw new Error(`${failures} failed`);
};
