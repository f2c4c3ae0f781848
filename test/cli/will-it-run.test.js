import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { scan } from '../../src/analysis/inventory/scan.ts';
import { explain } from '../../src/analysis/simulation/explain.ts';
import { HostChecks } from '../../src/health/doctor/project.ts';
import { HOSTS } from '../../src/hosts/index.ts';
import { readLock } from '../../src/setup/components/lock.ts';
import { installed, jsonOf, SETTINGS } from '../support/installed.js';
import { contextOf, entry, healthIn, inventoryIn, markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';

const CONFIG = '.tackle/hooks.yaml';
const hooksFor = (script, keys) => ({ PreToolUse: [entry(`sh -c true ${script}`, keys)] });
const hooks = hooksFor('a');
const skill = (more = '', own = hooks) =>
  markdown(`description: Does it.\n${more}hooks: ${JSON.stringify(own)}`);
const SKILL = '.claude/skills/x/SKILL.md';
const AGENT = '~/.claude/agents/x.md';
const DROPPED = { [SETTINGS]: { hooks, model: 4 } };

/** The files, and the states of their rows in the order of the files: a skill or agent comes before its hook. */
const CASES = {
  'sound hooks': [{ [SETTINGS]: { hooks }, [SKILL]: skill() }, ['healthy', 'healthy', 'healthy']],
  'a shadowed command': [
    { [SKILL]: skill(), '.claude/commands/x.md': skill('', hooksFor('b')) },
    ['healthy', 'healthy', 'inactive', 'inactive'],
  ],
  'a skill that is switched off': [
    { [SKILL]: skill(), [SETTINGS]: { skillOverrides: { x: 'off' } } },
    ['disabled', 'disabled'],
  ],
  'a forked skill': [{ [SKILL]: skill('context: fork\n') }, ['healthy', 'broken']],
  'a misplaced skill': [{ '.claude/skills/x.md': skill() }, ['broken', 'broken']],
  'an agent without a name': [{ [AGENT]: skill() }, ['broken', 'broken']],
  'a dropped settings file': [DROPPED, ['broken']],
  'a dropped file whose rule is off': [
    { ...DROPPED, [CONFIG]: 'check: { rules: { settings-value: off } }' },
    ['inactive'],
  ],
  'a dropped file that is ignored': [{ ...DROPPED, [CONFIG]: 'check: { ignore: [.claude] }' }, ['inactive']],
  'a condition that is never met': [{ [SETTINGS]: { hooks: hooksFor('a', { if: 'bash' }) } }, ['broken']],
  'a hook under a key that is there twice': [
    { [SETTINGS]: `{"hooks": ${JSON.stringify(hooks)},\n"hooks": ${JSON.stringify(hooksFor('b'))}}` },
    ['broken', 'healthy'],
  ],
};

describe('the health tree and `hooks explain`', () => {
  for (const [name, [files, states]] of Object.entries(CASES)) {
    it(`agree on ${name}`, async () => {
      const sandbox = new Sandbox(files);
      const paths = Object.keys(files).map((file) => sandbox.path(file));
      const rank = ({ location, kind }) => paths.indexOf(location.file) * 2 + Number(kind === 'hook');
      const rows = healthIn(sandbox).rows.toSorted((a, b) => rank(a) - rank(b));
      assert.deepEqual(
        rows.map(({ state }) => state),
        states,
      );
      const { stages } = await jsonOf(sandbox, 'hooks explain --tool Bash');
      for (const { kind, state, location, remarks } of rows) {
        assert.equal(remarks.length > 0 || state === 'healthy', true, 'A row that does not run says why.');
        if (kind !== 'hook') {
          const inventory = inventoryIn(sandbox);
          const file = inventory.files.find(({ source }) => source.path === location.file);
          assert.equal(!explain(inventory, { kind: 'definition', file }).obstacle, state === 'healthy');
          continue;
        }
        const predictions = stages
          .flatMap((stage) => stage.hooks)
          .filter(
            ({ file, line }) => resolve(sandbox.project, file) === location.file && line === location.line,
          );
        assert.notEqual(predictions.length, 0);
        assert.equal(
          predictions.some(({ runs }) => runs),
          state === 'healthy',
        );
      }
    });
  }

  it("agree with the doctor on a skill of Tackle's that the user's own shadows", async () => {
    const sandbox = await installed({
      '~/.claude/skills/tackle-tasks/SKILL.md': markdown('description: Mine.'),
    });
    assert.equal(healthIn(sandbox).rows.find(({ id }) => id === 'tackle-tasks').state, 'inactive');
    const context = contextOf(sandbox);
    const { ok, detail } = new HostChecks(context, HOSTS.claude, readLock(context), scan(context)).skills();
    assert.deepEqual([ok, /uses ~.*tackle-tasks.* instead/.test(detail)], [false, true]);
  });
});
