import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CLAUDE } from './claude.js';
import { CODEX } from './codex.js';
import { COPILOT } from './copilot.js';
import { GEMINI } from './gemini.js';
import { tempFolder } from './sandbox.js';

/** Puts the pinned programs of these hosts on the sandbox's PATH. */
export function putOnPath(sandbox, ...hosts) {
  const folder = tempFolder();
  for (const host of hosts)
    symlinkSync({ claude: CLAUDE, codex: CODEX, gemini: GEMINI, copilot: COPILOT }[host], join(folder, host));
  sandbox.variables.PATH = folder + delimiter + sandbox.variables.PATH;
}
