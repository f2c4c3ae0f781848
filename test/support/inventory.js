// What Tackle makes of a sandbox's files, without the CLI around it.
import { Disk } from '../../src/platform/disk.ts';
import { healthOf } from '../../src/health/rows/health.ts';
import { scan } from '../../src/analysis/inventory/scan.ts';
import { REPOSITORY } from './sandbox.js';

export const contextOf = (sandbox, cwd = '.') => ({
  project: sandbox.path(cwd),
  environment: sandbox.environment,
  disk: new Disk(),
  packageRoot: REPOSITORY,
});

export const inventoryIn = (sandbox, cwd) => scan(contextOf(sandbox, cwd));

export const healthIn = (sandbox, cwd) => healthOf(contextOf(sandbox, cwd));

/** An entry of an event's list, with one command. */
export const entry = (command, { matcher, ...keys } = {}) => ({
  matcher,
  hooks: [{ type: 'command', command, ...keys }],
});

export const markdown = (keys, body = 'Body.') => `---\n${keys}\n---\n${body}\n`;

/** An agent for Codex, with further lines. */
export const tomlAgent = (name, more = '') =>
  `name = "${name}"\ndescription = "Does ${name}."\ndeveloper_instructions = "Work as ${name}."\n${more}\n`;
