#!/usr/bin/env node
// Takes the desktop editor's place for @vscode/test-electron: the same arguments, the same exit code.
import { join, resolve } from 'node:path';
import { format } from 'node:util';
import { launchEditor } from '../support/editor.js';
import { cleanEnvironment } from '../support/sandbox.js';

/** Each test reports within its own timeout, so a longer silence means that the editor hangs. */
const SILENCE_MS = 360_000;

const folder = process.argv[2];
const editor = await launchEditor({ variables: cleanEnvironment(join(folder, '../home')) });
const flagAsUri = (name) => {
  const path = process.argv.find((arg) => arg.startsWith(`--${name}=`)).slice(name.length + 3);
  return [name, `vscode-remote://${editor.address}${encodeURI(resolve(path))}`];
};

let hasPassed = false;
let watchdog;
await editor.page.exposeFunction('codeAutomationLog', (_level, args) => {
  // The editor's own chatter comes this way too.
  const line = /^mocha:([^]*)/.exec(format(...args))?.[1];
  if (line === undefined) return;
  console.log(line);
  watchdog.refresh();
  hasPassed ||= /^ *[1-9]\d* passing/.test(line);
});
const exit = new Promise((done) => {
  editor.page.exposeFunction('codeAutomationExit', done);
  watchdog = setTimeout(done, SILENCE_MS, 1).unref();
});
await editor.visit({
  folder,
  payload: JSON.stringify(['extensionDevelopmentPath', 'extensionTestsPath'].map(flagAsUri)),
});
// An extension host that is killed reports 0.
process.exitCode = (await exit) || Number(!hasPassed);
await editor.close();
