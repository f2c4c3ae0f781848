// Records the templates that are stamped for the coming release in the history, from which updates merge.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../src/base/disk.ts';
import { COMPONENTS } from '../src/components/catalogue.ts';
import { currentRelease } from '../src/components/history.ts';
import { versionIn } from '../src/components/runtime.ts';
import { templateOf } from '../src/components/template.ts';
import { ROOT } from './lib/run.js';

const path = join(ROOT, 'src/components/template-history.json');
const history = JSON.parse(readFileSync(path, 'utf8'));
const from = { disk: new Disk(), packageRoot: ROOT };
const coming = versionIn(from.disk, ROOT);

for (const component of COMPONENTS) {
  if (templateOf(from, component).version === coming)
    (history[component.template] ??= {})[coming] = currentRelease(from, component);
}
writeFileSync(path, `${JSON.stringify(history, null, 2)}\n`);
