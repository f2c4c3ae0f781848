// Records the templates that are stamped for the coming release in the history, from which updates merge.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../src/platform/disk.ts';
import { COMPONENTS } from '../src/setup/components/catalogue.ts';
import { currentRelease } from '../src/setup/components/history.ts';
import { versionIn } from '../src/setup/components/runtime.ts';
import { templateOf } from '../src/setup/components/template.ts';
import { ROOT } from './lib/run.js';

const path = join(ROOT, 'src/setup/components/template-history.json');
const history = JSON.parse(readFileSync(path, 'utf8'));
const from = { disk: new Disk(), packageRoot: ROOT };
const coming = versionIn(from.disk, ROOT);

for (const component of COMPONENTS) {
  if (templateOf(from, component).version === coming)
    (history[component.template] ??= {})[coming] = currentRelease(from, component);
}
writeFileSync(path, `${JSON.stringify(history, null, 2)}\n`);
