// Runs the benchmarks in test/bench: all of them, or those named.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { installCcusage } from './lib/ccusage.js';
import { fetchCodebases } from './lib/codebases.js';
import { fetchCollection } from './lib/collection.js';
import { installPackages } from './lib/packages.js';
import { ROOT, run } from './lib/run.js';
import { offlinePrefix } from './lib/system.js';
import { build } from './lib/vsix.js';

const all = readdirSync(join(ROOT, 'test/bench')).map((file) => basename(file, '.js'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;

build();
installPackages('test/hosts');
fetchCollection();
if (chosen.includes('search') || chosen.includes('index')) fetchCodebases();
if (chosen.includes('sessions')) installCcusage();
const [program, ...args] = [...offlinePrefix(), process.execPath, '--import=tsx'];
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`,
);
for (const name of chosen) run(program, [...args, `test/bench/${name}.js`]);
