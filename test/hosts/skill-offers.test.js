// Holds `tackle skills` against each real host's first request.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, it } from 'mocha';
import { claudeCommand, runClaude } from '../support/claude.js';
import { execCommand, runCodex } from '../support/codex.js';
import { copilotCommand, runCopilot } from '../support/copilot.js';
import { runGemini } from '../support/gemini.js';
import { markdown } from '../support/inventory.js';
import { call } from '../support/model.js';
import { Sandbox, tempFolder } from '../support/sandbox.js';

/** A file's path is in its description, which tells namesakes apart in a request. */
const skill = (folder, name, ...keys) => ({
  [`${folder}/${name}/SKILL.md`]: markdown(
    [`name: ${name}`, `description: Sorts <${name}> & "more" (${folder}/${name}).`, ...keys].join('\n'),
  ),
});

const many = (folder, amount, length) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [
      `${folder}/${n % 2 ? 'S' : 's'}${1000 + n}/SKILL.md`,
      markdown(
        `name: ${n % 2 ? 'S' : 's'}${1000 + n}\ndescription: ${'é'.repeat((n * 37) % length)} (${folder}/${1000 + n}).`,
      ),
    ]),
  );

/** What every host gets, in its own folders and in those of the others. */
const common = (own, user) => ({
  ...skill(own, 'plain'),
  ...skill(own, 'manual', 'disable-model-invocation: true'),
  ...skill(own, 'scoped', 'paths: src/**'),
  ...skill(own, 'anywhere', 'paths: "**"'),
  ...skill(own, 'for-model', 'user-invocable: false'),
  ...skill(own, 'off'),
  ...skill(own, 'twice'),
  ...skill(user, 'twice'),
  ...skill(user, 'mine'),
  ...skill('.claude/skills', 'in-claude'),
  ...skill('.agents/skills', 'in-agents'),
  [`${own}/folder/SKILL.md`]: markdown('name: renamed\ndescription: Goes by two names.'),
  [`${own}/lower/skill.md`]: markdown('name: lower\ndescription: Has the wrong file name.'),
});

const textsIn = (value) =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap((each) => textsIn(each));
const unescaped = (text) =>
  text.replace(/&(lt|gt|quot|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', amp: '&' })[name]);

/** Each finds the whole entry of a skill in a request's text. */
const byDescription = (pattern) => (text, file) => {
  const description = /^description: (.*)/m.exec(file)[1].trim();
  return text.match(pattern).find((entry) => unescaped(entry).includes(description));
};
const ENTRY_OF = {
  claude: byDescription(/^- .*\n/gm),
  gemini: byDescription(/^ *<skill>\n *<name>[^]*?<\/skill>\n/gm),
  copilot: byDescription(/^<skill>\n *<name>[^]*?<\/skill>\n/gm),
  codex(text, file, path) {
    const roots = Object.fromEntries(
      Array.from(text.matchAll(/^- `(r\d)` = `(.*)`/gm), (each) => each.slice(1)),
    );
    const lines = Array.from(text.matchAll(/^- .*\(file: (r\d)(.*)\)\n/gm));
    return lines.find(([, root, rest]) => roots[root] + rest === path)?.[0];
  },
};

/** Compares every skill's verdict and cost with the request. Returns the causes and uses by id. */
async function judged(host, sandbox, { requests }) {
  const { stdout } = await sandbox.tackle('skills', '--format', 'json');
  const text = textsIn(requests[0]).join('\n');
  const skills = JSON.parse(stdout).skills.map((each) => ({
    ...each,
    ...each.byHost.find((offer) => offer.host === host),
  }));
  const told = skills.map(({ id, offered, tokens }) => ({ id, offered, tokens: offered ? tokens : 0 }));
  const real = skills.map(({ id, file }) => {
    const entry = ENTRY_OF[host](text, sandbox.read(file), sandbox.path(file));
    return { id, offered: entry !== undefined, tokens: Math.ceil(Buffer.byteLength(entry ?? '') / 4) };
  });
  assert.deepEqual(told, real);
  const pick = (key) =>
    Object.fromEntries(skills.filter((each) => each[key]).map((each) => [each.id, each[key]]));
  return { causes: pick('cause'), uses: pick('uses'), skills, text };
}

function plugin(manifest) {
  const root = tempFolder();
  return {
    root,
    files: {
      [`${root}/${manifest}`]: { name: 'kit', version: '1.0.0' },
      ...skill(`${root}/skills`, 'bundled'),
      ...skill(`${root}/skills`, 'plain'),
      ...skill(`${root}/skills`, 'bundled-scoped', 'paths: src/**'),
      [`${root}/skills/bundled-folder/SKILL.md`]: markdown(
        'name: bundled-name\ndescription: Has two names in a plugin.',
      ),
    },
  };
}

const cutIn = ({ skills }) => skills.filter(({ cause }) => cause === 'budget');

describe('tackle skills', () => {
  describe('on Claude Code', () => {
    it('says which skills are offered, why the others are not, and which were used', async () => {
      const { root, files } = plugin('.claude-plugin/plugin.json');
      const sandbox = new Sandbox({
        ...common('.claude/skills', '~/.claude/skills'),
        ...skill('.claude/skills', 'terse'),
        ...skill('.claude/skills', 'denied'),
        ...skill('.claude/skills', 'typed'),
        ...files,
        [`${root}/.claude-plugin/marketplace.json`]: {
          name: 'shop',
          owner: { name: 'Test' },
          plugins: [{ name: 'kit', source: './' }],
        },
        '.claude/commands/ship.md': markdown('description: Ships a release.'),
        '.claude/settings.json': {
          permissions: { deny: ['Skill(denied)'] },
          skillOverrides: { off: 'off', terse: 'name-only', typed: 'user-invocable-only' },
        },
      });
      await claudeCommand(sandbox, ['plugin', 'marketplace', 'add', root]);
      await claudeCommand(sandbox, ['plugin', 'install', 'kit@shop']);
      const script = ['twice', 'renamed', 'kit:bundled'].map((name) => call('Skill', { skill: name }));
      const { causes, uses } = await judged('claude', sandbox, await runClaude(sandbox, { script }));
      assert.deepEqual(causes, {
        'in-agents': 'not-read',
        lower: 'not-loaded',
        manual: 'user-only',
        off: 'off',
        scoped: 'paths',
        terse: 'name-only',
        twice: 'shadowed',
        typed: 'user-only',
      });
      assert.deepEqual(uses, { folder: 1, 'user:twice': 1, 'kit:bundled': 1 });
    });

    it('offers none where its tool for skills is denied', async () => {
      const sandbox = new Sandbox({
        ...skill('.claude/skills', 'plain'),
        '.claude/settings.json': { permissions: { deny: ['Skill(*)'] } },
      });
      assert.deepEqual((await judged('claude', sandbox, await runClaude(sandbox))).causes, { plain: 'off' });
    });

    it('names those that the budget cuts, where recent use comes first', async () => {
      const sandbox = new Sandbox({
        ...many('.claude/skills', 100, 600),
        ...skill('.claude/skills', 'code-review'),
        '.claude/skills/a/SKILL.md': markdown(`description: ${'漢<'.repeat(200)}`),
        ...skill('~/.claude/skills', 'mine'),
        '~/.claude.json': { skillUsage: { S1097: { usageCount: 2, lastUsedAt: Date.now() } } },
      });
      const result = await judged('claude', sandbox, await runClaude(sandbox));
      assert.deepEqual([result.causes.s1096, result.causes.S1097], ['budget', undefined]);
      for (const { name } of cutIn(result)) assert.ok(result.text.includes(`\n- ${name}\n`), name);
    });
  });

  describe('on Codex CLI', () => {
    it('says which skills are offered, why the others are not, and which were used', async () => {
      const sandbox = new Sandbox({
        ...common('.agents/skills', '~/.agents/skills'),
        ...skill('.agents/skills', 'typed'),
        '.agents/skills/typed/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
        '~/.codex/config.toml': '[[skills.config]]\nname = "off"\nenabled = false\n',
      });
      const script = [execCommand('cat .agents/skills/folder/SKILL.md')];
      const run = await runCodex(sandbox, { script, prompt: 'Use $typed.' });
      const { causes, uses } = await judged('codex', sandbox, run);
      assert.deepEqual(causes, {
        'in-claude': 'not-read',
        lower: 'not-loaded',
        off: 'off',
        typed: 'user-only',
      });
      assert.deepEqual(uses, { renamed: 1, typed: 1 });
    });

    it('names those that the budget leaves out', async () => {
      const sandbox = new Sandbox(
        { ...many('.agents/skills', 620, 10), '~/.codex/config.toml': '' },
        { name: 'p' },
      );
      assert.equal(cutIn(await judged('codex', sandbox, await runCodex(sandbox))).length, 22);
    });

    for (const [what, config, cut] of [
      ['a smaller budget', '[skills]\nmax_context_tokens = 148', 10],
      ['descriptions', '[features]\nomit_skill_descriptions = false', 0],
    ])
      it(`follows the setting for ${what}`, async () => {
        const sandbox = new Sandbox(
          { ...many('.agents/skills', 20, 1), '~/.codex/config.toml': config },
          { name: 'p' },
        );
        assert.equal(cutIn(await judged('codex', sandbox, await runCodex(sandbox))).length, cut);
      });

    it("offers none where a project's settings switch the list off, once it is trusted", async () => {
      const sandbox = new Sandbox({
        ...skill('.agents/skills', 'plain'),
        '.codex/config.toml': '[skills]\ninclude_instructions = false',
      });
      const causes = async (trusted) =>
        (await judged('codex', sandbox, await runCodex(sandbox, { trusted }))).causes;
      assert.deepEqual([await causes(false), await causes(true)], [{}, { plain: 'user-only' }]);
    });

    it('lists a skill once that two of its folders lead to', async () => {
      const sandbox = new Sandbox(skill('.codex/skills', 'plain'));
      mkdirSync(sandbox.path('.agents/skills'), { recursive: true });
      symlinkSync(sandbox.path('.codex/skills/plain'), sandbox.path('.agents/skills/plain'));
      assert.deepEqual((await judged('codex', sandbox, await runCodex(sandbox))).causes, {
        plain: 'shadowed',
      });
    });
  });

  describe('on Gemini CLI', () => {
    it('says which skills are offered, why the others are not, and which were used', async () => {
      const sandbox = new Sandbox({
        ...common('.gemini/skills', '~/.gemini/skills'),
        ...many('.gemini/skills', 100, 900),
        '.gemini/settings.json': { skills: { disabled: ['off'] } },
      });
      const run = await runGemini(sandbox, { script: [call('activate_skill', { name: 'twice' })] });
      const { causes, uses } = await judged('gemini', sandbox, run);
      assert.deepEqual(causes, {
        'in-claude': 'not-read',
        lower: 'not-loaded',
        off: 'off',
        'user:twice': 'shadowed',
      });
      assert.deepEqual(uses, { twice: 1 });
    });
  });

  describe('on Copilot', () => {
    it('says which skills are offered, why the others are not, and which were used', async () => {
      const { root, files } = plugin('plugin.json');
      const sandbox = new Sandbox({
        ...common('.github/skills', '~/.copilot/skills'),
        ...skill('~/.claude/skills', 'in-home'),
        ...files,
        '~/.copilot/settings.json': { disabledSkills: ['off'] },
      });
      await copilotCommand(sandbox, ['plugin', 'install', root]);
      const run = await runCopilot(sandbox, {
        script: ['renamed', 'renamed', 'bundled-name'].map((name) => call('skill', { skill: name })),
      });
      const { causes, uses } = await judged('copilot', sandbox, run);
      assert.deepEqual(causes, {
        'kit:plain': 'shadowed',
        lower: 'not-loaded',
        manual: 'user-only',
        off: 'off',
        'user:in-home': 'not-read',
        'user:twice': 'shadowed',
      });
      assert.deepEqual(uses, { renamed: 2, 'kit:bundled-folder': 1 });
    });

    it('names those that the budget cuts to a name, and those that it leaves out', async () => {
      const sandbox = new Sandbox({
        ...many('.github/skills', 800, 300),
        ...skill('~/.copilot/skills', 'mine'),
      });
      const result = await judged('copilot', sandbox, await runCopilot(sandbox));
      const named = /invoke by name\): (.*)\.\.\. and/.exec(result.text)[1].split(', ');
      const costing = cutIn(result).filter(({ tokens }) => tokens > 0);
      assert.deepEqual(costing.map(({ name }) => name).sort(), named.sort());
      assert.equal(result.causes['user:mine'], 'budget');
    });
  });
});
