// Writes the files that let Claude Code install the plugin straight from this repository.
import { join } from 'node:path';
import { Disk } from '../src/platform/disk.ts';
import { writeAtomically } from '../src/platform/write.ts';
import { repositoryFiles } from '../src/setup/plugin/files.ts';
import { ROOT } from './lib/run.js';

for (const [name, text] of repositoryFiles({ disk: new Disk(), packageRoot: ROOT }))
  writeAtomically(join(ROOT, name), text);
