import assert from 'node:assert/strict';
import { fixFolder } from '../../../../src/health/check/fix-folder.ts';
import { runCodex } from '../../../support/codex.js';
import { runGemini } from '../../../support/gemini.js';
import { contextOf, entry, healthIn } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, MARK, PLUGIN, prove, SETTINGS } from './prove.js';

const json = JSON.stringify;
const [LOST, KEPT] = [json([entry(MARK)]), json([entry('true')])];
const EVENT_TWICE = `{"hooks": {"Stop": ${LOST}, "Stop": ${KEPT}}}`;
const entryOf = (members) => `{"hooks": {"PreToolUse": [{${members}}]}}`;

describe('duplicate-key, on Claude Code', () => {
  const cases = {
    'the table': `{"hooks": {"Stop": ${LOST}}, "hooks": {"Stop": ${KEPT}}}`,
    'an event': EVENT_TWICE,
    "an entry's hooks": entryOf(`"hooks": [${json(hook())}], "hooks": [${json(hook('true'))}]`),
    'a matcher': entryOf(`"matcher": "Bash", "matcher": "Edit", "hooks": [${json(hook())}]`),
    'a command': entryOf(`"hooks": [{"type": "command", "command": ${json(MARK)}, "command": "true"}]`),
  };
  for (const [name, text] of Object.entries(cases))
    it(name, () => prove('duplicate-key', 'error', { bad: { [SETTINGS]: text } }));

  it('in a plugin', () =>
    prove('duplicate-key', 'error', { bad: { 'p/hooks/hooks.json': EVENT_TWICE }, ...PLUGIN }));

  it('in frontmatter', () => {
    const skill = `---\ndescription: Does a thing.\nhooks:\n  PreToolUse: ${LOST}\n  PreToolUse: ${KEPT}\n---\nText.\n`;
    return prove('duplicate-key', 'error', { bad: { '.claude/skills/a/SKILL.md': skill }, prompt: '/a' });
  });
});

describe('duplicate-key, on the other hosts', () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => json(hook(`touch ${name}`)));
  const text = `{"hooks": {"SessionStart": [{"hooks": [${a}]}]}, "hooks": {
    "SessionStart": [{"hooks": [${b}]}], "SessionStart": [{"hooks": [${c}], "hooks": [${d}]}]}}`;
  const hosts = {
    'Codex drops the file': ['.codex/hooks.json', runCodex, []],
    'Gemini reads the last': ['.gemini/settings.json', runGemini, ['d']],
  };
  for (const [name, [file, run, expected]] of Object.entries(hosts)) {
    it(`${name}, and runs all after the fix`, async () => {
      const sandbox = new Sandbox({ [file]: text });
      const ran = async () => {
        await run(sandbox);
        return ['a', 'b', 'c', 'd'].filter((each) => sandbox.has(each));
      };
      assert.deepEqual(await ran(), expected);
      const broken = healthIn(sandbox).rows.filter(({ state }) => state === 'broken');
      assert.equal(broken.length, 4 - expected.length);
      fixFolder(contextOf(sandbox), sandbox.project);
      assert.deepEqual(await ran(), ['a', 'b', 'c', 'd']);
    });
  }
});
