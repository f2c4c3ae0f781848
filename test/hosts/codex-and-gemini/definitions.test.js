import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import shapes from '../../../src/hosts/codex/generated/shapes.json' with { type: 'json' };
import { tools } from '../../../src/hosts/gemini/tools.ts';
import { askCodex } from '../../support/codex.js';
import { acknowledgeInGemini } from '../../support/gemini.js';
import { healthIn, markdown, tomlAgent } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';
import { assertAgreement, faultedFor, mapped, skillsInCodex, toldByCodex, toldByGemini } from './support.js';

const PLAIN = markdown('name: NAME\ndescription: Does it.');
const described = (value) => markdown(`name: NAME\ndescription: ${value}`);
const extra = (lines) => described(`Does it.\n${lines}`);

/** Frontmatter as people write it. NAME stands for the case's own name. */
const SAMPLES = {
  plain: PLAIN,
  crlf: described('Use when: asked').replaceAll('\n', '\r\n'),
  bom: `\ufeff${PLAIN}`,
  utf16: (name) => Buffer.from(`\ufeff${PLAIN.replace('NAME', name)}`, 'utf16le'),
  latin1: (name) => Buffer.from(described('Caf\xe9').replace('NAME', name), 'latin1'),
  'blank-line': `\n${PLAIN}`,
  indented: ` ${PLAIN}`,
  'spaces-after-fence': PLAIN.replaceAll('---', '--- '),
  'four-dashes': PLAIN.replace('.\n---', '.\n----'),
  unclosed: '---\nname: NAME\ndescription: Does it.\n',
  bare: 'Only text.\n',
  nameless: markdown('description: Does it.'),
  undescribed: markdown('name: NAME'),
  capitals: markdown('Name: NAME\nDescription: Does it.'),
  'long-name': markdown(`name: NAME-${'n'.repeat(64)}\ndescription: Does it.`),
  colon: described('Use when: asked'),
  'last-colon': described('Use when:'),
  'second-line-colon': described('Does it\n  when: asked'),
  dashes: described('Before --- after'),
  number: described('12'),
  list: described('[a, b]'),
  bracket: described('[Beta] Does it'),
  backtick: described('`x` does it'),
  star: described('*Always* does it'),
  quotes: described('"Does "it" well"'),
  'open-quote': described('"Does it'),
  'unindented-quote': described('"Does\nit"'),
  block: described('>\n  Use when: asked'),
  hint: extra('argument-hint: [a] [b]'),
  'stray-line': extra('stray'),
  tab: extra('metadata:\n\ta: b'),
  'text-metadata': extra('metadata: some'),
  twice: extra('description: Again.'),
  'unknown-twice': extra('x: 1\nx: 2'),
  'claude-keys': extra(
    'allowed-tools: Bash(git *)\ncontext: fork\nagent: none\ndisable-model-invocation: true',
  ),
};

const contentOf = (name, sample) =>
  typeof sample === 'function' ? sample(name) : sample.replace('NAME', name);

describe('skills in .agents/skills', () => {
  const PLACES = { lower: 'lower/skill.md', deep: 'team/deep/SKILL.md', loose: 'loose.md' };
  const pathOf = (name) => `.agents/skills/${PLACES[name] ?? `${name}/SKILL.md`}`;
  const cases = { ...SAMPLES, ...mapped(PLACES, (name) => [name, PLAIN]) };
  const sandbox = new Sandbox(mapped(cases, (name, sample) => [pathOf(name), contentOf(name, sample)]));
  const agrees = (host, isTaken) => {
    const faulted = faultedFor(host, sandbox);
    assertAgreement(Object.keys(cases), {
      isFaulted: (name) => faulted.includes(sandbox.path(pathOf(name))),
      isTaken,
    });
  };

  it('have an error for Codex exactly where it drops them', async () => {
    const loaded = (await skillsInCodex(sandbox)).map(({ path }) => path);
    agrees('codex', (name) => loaded.includes(sandbox.path(pathOf(name))));
  });

  it('have an error for Gemini exactly where it drops them', async () => {
    const told = await toldByGemini(sandbox);
    agrees('gemini', (name) => told.includes(pathOf(name)));
  });
});

describe('a linked skill', () => {
  it('has an error for Codex exactly where it is dropped', async () => {
    const sandbox = new Sandbox({
      'kept/file/SKILL.md': PLAIN.replace('NAME', 'file'),
      'kept/folder/SKILL.md': PLAIN.replace('NAME', 'folder'),
      '.agents/skills/file/notes.txt': '',
    });
    symlinkSync(sandbox.path('kept/file/SKILL.md'), sandbox.path('.agents/skills/file/SKILL.md'));
    symlinkSync(sandbox.path('kept/folder'), sandbox.path('.agents/skills/folder'));
    const [skills, faulted] = [await skillsInCodex(sandbox), faultedFor('codex', sandbox)];
    assertAgreement(['file', 'folder'], {
      isFaulted: (name) => faulted.includes(sandbox.path(`.agents/skills/${name}/SKILL.md`)),
      isTaken: (name) => skills.some((skill) => skill.name === name),
    });
  });
});

describe("Codex's agents", () => {
  const cases = {
    plain: tomlAgent('NAME'),
    bom: `\ufeff${tomlAgent('NAME')}`,
    crlf: tomlAgent('NAME').replaceAll('\n', '\r\n'),
    settings: tomlAgent('NAME', 'model = "gpt-5.5"\nsandbox_mode = "read-only"\nweb_search = "disabled"'),
    'sub/folder': tomlAgent('NAME'),
    declared: 'model = "gpt-5.5"\n',
    nameless: tomlAgent('NAME').replace(/^name.*/, ''),
    undescribed: tomlAgent('NAME').replace(/^description.*/m, ''),
    uninstructed: tomlAgent('NAME').replace(/^developer.*/m, ''),
    blank: tomlAgent('NAME').replace(/"Work.*/, '""'),
    colour: tomlAgent('NAME', 'color = "red"'),
    tools: tomlAgent('NAME', 'tools = ["Read"]'),
    sandbox: tomlAgent('NAME', 'sandbox_mode = "readonly"'),
    syntax: tomlAgent('NAME', 'model = gpt'),
    markdown: PLAIN,
  };
  const pathOf = (name) => `.codex/agents/${name}.${name === 'markdown' ? 'md' : 'toml'}`;
  const nameOf = (name) => `x-${name.replace('/', '-')}`;

  it('have an error exactly where it drops them', async () => {
    const sandbox = new Sandbox({
      ...mapped(cases, (name, text) => [pathOf(name), text.replaceAll('NAME', nameOf(name))]),
      '.codex/config.toml':
        '[agents.x-declared]\ndescription = "Does it."\nconfig_file = "agents/declared.toml"\n',
    });
    const told = await toldByCodex(sandbox);
    const faulted = faultedFor('codex', sandbox);
    assertAgreement(Object.keys(cases), {
      isFaulted: (name) => faulted.includes(sandbox.path(pathOf(name))),
      isTaken: (name) => told.includes(`${nameOf(name)}: {`),
    });
  });

  it('may hold the keys of config.toml that Tackle lists', async () => {
    const { config } = await askCodex(new Sandbox(), (ask) => ask('config/read', {}));
    assert.deepEqual([...new Set([...Object.keys(config), 'hooks'])].sort(), shapes.configKeys);
  });
});

describe("Gemini's agents", () => {
  const cases = {
    ...SAMPLES,
    'all-keys': extra(
      'kind: local\ndisplay_name: A\ntools: ["*", mcp_db_query]\nmodel: inherit\ntemperature: 0.2\nmax_turns: 3\ntimeout_mins: 2\nmcp_servers: {}',
    ),
    colour: extra('color: red'),
    'no-slug': markdown('name: NAME_Big\ndescription: Does it.'),
    'text-tools': extra('tools: read_file, glob'),
    'claude-tools': extra('tools: [Read]'),
    'claude-mcp': extra('tools: [mcp__db__query]'),
    'no-turns': extra('max_turns: 0'),
    'sub/folder': PLAIN,
    linked: PLAIN,
    ...Object.fromEntries([...tools.keys()].map((tool) => [tool, extra(`tools: [${tool}]`)])),
  };
  const nameOf = (name) => `x-${name.replace('/', '-')}-x`;

  it('have an error exactly where it drops them, and are inactive until they are acknowledged', async () => {
    const pathOf = (name) => `~/.gemini/agents/${name}.md`;
    const own = (name) => `.gemini/agents/${name}.md`;
    const sandbox = new Sandbox({
      ...mapped(cases, (name, sample) => [
        name === 'linked' ? 'linked.md' : pathOf(name),
        contentOf(nameOf(name), sample),
      ]),
      ...Object.fromEntries(
        ['known', 'edited', 'fresh'].map((name) => [own(name), `\ufeff${contentOf(nameOf(name), PLAIN)}`]),
      ),
    });
    symlinkSync(sandbox.path('linked.md'), sandbox.path(pathOf('linked')));
    acknowledgeInGemini(sandbox, { [nameOf('known')]: own('known'), [nameOf('edited')]: own('edited') });
    sandbox.edit(own('edited'), (text) => `${text}More.\n`);
    const told = await toldByGemini(sandbox);
    const isTaken = (name) => told.includes(nameOf(name));
    const faulted = faultedFor('gemini', sandbox);
    assertAgreement(Object.keys(cases), {
      isFaulted: (name) => faulted.includes(sandbox.path(pathOf(name))),
      isTaken,
    });

    const { rows } = healthIn(sandbox);
    assert.deepEqual(
      ['known', 'edited', 'fresh'].map((name) => [
        isTaken(name),
        rows.find((row) => row.name === nameOf(name)).state,
      ]),
      [
        [true, 'healthy'],
        [false, 'inactive'],
        [false, 'inactive'],
      ],
    );
  });
});

describe('a skill that a setting switches off', () => {
  it('is disabled once both hosts leave it out', async () => {
    const names = ['a-both', 'a-codex', 'a-gemini'];
    const sandbox = new Sandbox({
      ...Object.fromEntries(names.map((name) => [`.agents/skills/${name}/SKILL.md`, contentOf(name, PLAIN)])),
      '.gemini/settings.json': { skills: { disabled: ['a-both', 'A-Gemini'] } },
    });
    const byPath = `path = "${sandbox.path('.agents/skills/a-both/SKILL.md')}"`;
    const entries = [byPath, 'name = "a-codex"'].map(
      (line) => `[[skills.config]]\n${line}\nenabled = false\n`,
    );
    sandbox.write({ '~/.codex/config.toml': entries.join('') });
    const [codex, gemini] = [await toldByCodex(sandbox), await toldByGemini(sandbox)];
    assert.deepEqual(
      healthIn(sandbox).rows.map(({ name, state }) => [
        name,
        codex.includes(name),
        gemini.includes(name),
        state,
      ]),
      [
        ['a-both', false, false, 'disabled'],
        ['a-codex', false, true, 'healthy'],
        ['a-gemini', true, false, 'healthy'],
      ],
    );
  });
});
