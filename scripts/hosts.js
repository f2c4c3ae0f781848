// Writes the tables of hosts and the extension's activation events, from src/hosts/registry.ts.
import { writeFileSync } from 'node:fs';
import { hostFiles } from './lib/host-files.js';

for await (const [path, text] of hostFiles()) writeFileSync(path, text);
