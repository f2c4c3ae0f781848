// Writes the files that let Claude Code install the plugin straight from this repository.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryFiles } from '../src/plugin/files.ts';
import { ROOT } from './lib/run.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
for (const [name, text] of repositoryFiles(version)) writeFileSync(join(ROOT, name), text);
