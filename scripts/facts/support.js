// What the questions to the hosts share.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GEMINI } from '../../test/support/gemini.js';
import { Sandbox } from '../../test/support/sandbox.js';

export const sorted = (names) => [...new Set(names)].sort();

export const table = (names, entryOf) => Object.fromEntries(names.map((name) => [name, entryOf(name)]));

export const command = (line) => ({ type: 'command', command: line });

export const definition = (name, body) => `---\nname: ${name}\ndescription: Does a thing.\n---\n${body}\n`;

/** A constant of Gemini CLI's own code. */
export async function exportedByGemini(name) {
  const core = readdirSync(dirname(GEMINI)).find((file) => file.startsWith('core-'));
  const url = pathToFileURL(join(dirname(GEMINI), core));
  const code = `console.log(JSON.stringify((await import('${url}')).${name})); process.exit();`;
  return JSON.parse((await new Sandbox().run(process.execPath, ['--input-type=module', '-e', code])).stdout);
}
