import assert from 'node:assert/strict';
import { Sandbox } from '../support/sandbox.js';

assert.equal(process.platform, 'win32', 'Run these with `npm run test:windows`.');

export const project = (files) => new Sandbox(files, { name: "Zoë's App (1) & co" });

export const entry = (command, keys) => ({ hooks: [{ type: 'command', command, ...keys }] });

export const markdown = (keys) => `---\n${keys}\n---\nBody.\n`.replaceAll('\n', '\r\n');
