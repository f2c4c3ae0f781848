// The health tree with 2,000 real skills: its first showing, a change, and an idle window. Linux only.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COLLECTION } from '../../scripts/lib/collection.js';
import { packageVsix } from '../../scripts/lib/vsix.js';
import { cpuMsOf, pidsOf, procFile } from '../support/extension-processes.js';
import { Sandbox, tempFolder } from '../support/sandbox.js';
import { Workbench } from '../support/workbench.js';

const SKILLS = 2000;
const WINDOWS = Number(process.env.WINDOWS ?? 5);
const CHANGES = 10;
const IDLE_SECONDS = Number(process.env.IDLE_SECONDS ?? 60);
const TARGETS = { 'first show, ms': 1000, 'a change, ms': 300, 'idle, % of a core': 1 };
const LAYOUTS = {
  "a plugin's repository": { folder: 'skills', files: { '.claude-plugin/plugin.json': { name: 'ecc' } } },
  'the home folder': { folder: '~/.claude/skills', files: { '.claude/settings.json': {} } },
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const unpacked = tempFolder();
execFileSync('tar', ['-xzf', COLLECTION, '-C', unpacked, '--strip-components=2', 'package/skills']);

/** Copies of the collection's skills, each with the files that it refers to. */
function sandboxWith({ folder, files }) {
  const sandbox = new Sandbox(files);
  const names = readdirSync(unpacked);
  for (let index = 0; index < SKILLS - 1; index++) {
    const name = names[index % names.length];
    const copy = `${name}-${index}`;
    cpSync(join(unpacked, name), sandbox.path(`${folder}/${copy}`), { recursive: true });
    sandbox.edit(`${folder}/${copy}/SKILL.md`, (text) => text.replace(/^name: .*/m, `name: ${copy}`));
  }
  return sandbox;
}

/** In the page: notes when the tree first has a row, and each time that a broken one comes or goes. */
function observe() {
  const seen = (globalThis.seen = { isBroken: false });
  const has = (label) =>
    globalThis.document.querySelector(`[role=treeitem][aria-label*="${label}"]`) !== null;
  new globalThis.MutationObserver(() => {
    if (has('Skills: ')) seen.firstMs ??= Date.now();
    if (has('probe, skill, broken') !== seen.isBroken)
      Object.assign(seen, { isBroken: !seen.isBroken, changedMs: Date.now() });
  }).observe(globalThis.document, { subtree: true, childList: true, attributeFilter: ['aria-label'] });
}

/** When the editor last began to load the extension, by its own log. */
function activatedMs(sandbox) {
  const [, profile] = /\0TMPDIR=([^\0]+)/.exec(procFile(`${pidsOf(sandbox)[0]}/environ`));
  const logs = readdirSync(profile, { recursive: true })
    .filter((name) => name.endsWith('remoteexthost.log'))
    .map((name) => readFileSync(join(profile, name), 'utf8'));
  const lines = logs.join('').matchAll(/^(\S+ \S+) .*_doActivateExtension tackle/gm);
  return Math.max(...Array.from(lines, ([, time]) => Date.parse(`${time}Z`)));
}

async function measure(layout) {
  const sandbox = sandboxWith(layout);
  const probe = (isBroken) => ({
    [`${layout.folder}/probe/SKILL.md`]: `---\nname: probe\ndescription: Probes the tree.\n${isBroken ? '' : '---'}\n`,
  });
  sandbox.write(probe(false));
  sandbox.variables.TZ = 'UTC';
  const workbench = await Workbench.open(sandbox, { initScript: observe });
  const { page } = workbench;
  const valueOf = async (...args) => (await page.waitForFunction(...args)).jsonValue();
  try {
    await workbench.showTackle();
    await valueOf(() => globalThis.seen.firstMs);
    const [shows, changes] = [[], []];
    for (let round = 0; round < WINDOWS; round++) {
      await sleep(3000);
      await page.reload();
      shows.push((await valueOf(() => globalThis.seen.firstMs)) - activatedMs(sandbox));
    }
    for (let round = 0; round < CHANGES; round++) {
      await sleep(3000);
      const [isBroken, startedMs] = [round % 2 === 0, Date.now()];
      sandbox.write(probe(isBroken));
      const hasCome = (wanted) => globalThis.seen.isBroken === wanted && globalThis.seen.changedMs;
      changes.push((await valueOf(hasCome, isBroken)) - startedMs);
    }
    // Until the garbage of the changes is collected.
    await sleep(IDLE_SECONDS * 500);
    const before = cpuMsOf(sandbox);
    await sleep(IDLE_SECONDS * 1000);
    const idle = (cpuMsOf(sandbox) - before) / IDLE_SECONDS / 10;
    return [median(shows), median(changes), Number(idle.toFixed(2))];
  } finally {
    await workbench.close();
  }
}

await packageVsix();
const rows = {};
for (const [name, layout] of Object.entries(LAYOUTS)) {
  const figures = await measure(layout);
  rows[`in ${name}`] = Object.fromEntries(
    Object.entries(TARGETS).map(([what, target], index) => [
      `${what} (target ${target})`,
      `${figures[index]}${figures[index] > target ? ' MISSED' : ''}`,
    ]),
  );
}
console.log(
  `\nThe tree with ${SKILLS} skills: from activation to its first rows (median of ${WINDOWS} windows), from a write by another program to the changed row (of ${CHANGES}), and the extension host idle for ${IDLE_SECONDS} s:`,
);
console.table(rows);
