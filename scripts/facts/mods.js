// The events that a mod may listen to. A built-in skill unpacks the types that name them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runClaude } from '../../test/support/claude.js';
import { Sandbox } from '../../test/support/sandbox.js';

export async function claude() {
  const sandbox = new Sandbox();
  await runClaude(sandbox, { prompt: '/plugin-authoring' });
  const folder = sandbox.variables.TMPDIR;
  const path = readdirSync(folder, { recursive: true }).find((each) => each.endsWith('claude-code.d.ts'));
  const tables = readFileSync(join(folder, path), 'utf8').match(/type (Engine|Op)EventOf = [^]*?\n {2}};/g);
  return { events: tables.flatMap((table) => table.match(/(?<=^ {4,6}')[\w.]+(?='\??:)/gm)).sort() };
}
