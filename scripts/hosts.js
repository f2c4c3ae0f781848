// Writes the tables of hosts and the extension's activation events, from src/hosts/registry.ts.
import { writeFileSync } from 'node:fs';
import { hostFiles } from './lib/host-files.js';

try {
  for await (const [path, text] of hostFiles()) writeFileSync(path, text);
} catch (error) {
  console.error(`${error.message}\nIf a host is new, write what \`npx tsc\` names, and run this again.`);
  process.exitCode = 1;
}
