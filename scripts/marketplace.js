// Writes the file that lets Claude Code install the plugin straight from this repository.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryMarketplace } from '../src/plugin/files.ts';
import { ROOT } from './lib/run.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
writeFileSync(join(ROOT, '.claude-plugin/marketplace.json'), repositoryMarketplace(version));
