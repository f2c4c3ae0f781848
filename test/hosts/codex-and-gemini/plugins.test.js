// The rows of Codex's plugins and Gemini's extensions, against what those hosts load and run.
import assert from 'node:assert/strict';
import { askCodex, CODEX, runCodex, trustInCodex } from '../../support/codex.js';
import { runGemini } from '../../support/gemini.js';
import { jsonOf, succeeds } from '../../support/installed.js';
import { entry, healthIn, markdown } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';
import { mapped, skillsInCodex } from './support.js';

const described = (name, text = `Does ${name}.`) => markdown(`name: ${name}\ndescription: ${text}`);
const onStart = (command) => ({ hooks: { SessionStart: [entry(command)] } });
const under = (folder, plugins) =>
  Object.assign(
    {},
    ...Object.entries(plugins).map(([name, files]) =>
      mapped(files, (path, content) => [`${folder}/${name}/${path}`, content]),
    ),
  );
const namesOf = (sandbox, kind, states = ['healthy']) =>
  healthIn(sandbox)
    .rows.filter((row) => row.kind === kind && states.includes(row.state))
    .map(({ name }) => name)
    .sort();
const exitCodesOf = async (sandbox, script) =>
  [await jsonOf(sandbox, `hooks run ${script}`)].map(({ exitCode }) => exitCode);

describe("Codex CLI's plugins", () => {
  const MANIFEST = '.codex-plugin/plugin.json';
  const PLUGINS = {
    plain: {
      [MANIFEST]: { name: 'plain', version: '1.9.0' },
      'skills/a/b/folder/SKILL.md': described('deep'),
      'hooks/hooks.json': onStart('sh "${PLUGIN_ROOT}/greet.sh"'),
      'greet.sh': 'touch greeted\n',
    },
    named: {
      [MANIFEST]: { name: 'named', skills: ['./own', 'bare'], hooks: './h.json' },
      'skills/usual/SKILL.md': described('usual'),
      'own/own/SKILL.md': described('own'),
      'own/bad/SKILL.md': 'No frontmatter.',
      'bare/bare/SKILL.md': described('bare'),
      'hooks/hooks.json': onStart('date'),
      'h.json': onStart('true'),
    },
    inline: {
      '.claude-plugin/plugin.json': { name: 'inline', hooks: [onStart('id'), onStart('pwd')] },
      'hooks/hooks.json': onStart('date'),
    },
    lone: { [MANIFEST]: { name: 'lone', hooks: onStart('uname') } },
    strict: {
      [MANIFEST]: { name: 'strict' },
      'hooks/hooks.json': { $schema: 'x', ...onStart('ls') },
      'skills/kept/SKILL.md': described('kept'),
    },
    spoiled: { [MANIFEST]: { name: 'spoiled' }, 'skills/lost/SKILL.md': described('lost') },
    marked: { [MANIFEST]: { name: 'marked' }, 'skills/lost/SKILL.md': described('lost') },
    latin: { [MANIFEST]: { name: 'latin' }, 'skills/lost/SKILL.md': described('lost') },
    off: { [MANIFEST]: { name: 'off' }, 'skills/off/SKILL.md': described('off') },
  };
  const CACHE = '~/.codex/plugins/cache/shop';
  let sandbox;
  before(async () => {
    const plugins = Object.keys(PLUGINS).map((name) => ({
      name,
      source: { source: 'local', path: `./${name}` },
    }));
    sandbox = new Sandbox({
      '~/.codex/config.toml': '',
      '~/shop/.agents/plugins/marketplace.json': { name: 'shop', plugins },
      ...under('~/shop', PLUGINS),
    });
    await succeeds(sandbox.run(CODEX, ['plugin', 'marketplace', 'add', sandbox.path('~/shop')]));
    for (const { name } of plugins) await succeeds(sandbox.run(CODEX, ['plugin', 'add', `${name}@shop`]));
    sandbox.edit('~/.codex/config.toml', (text) =>
      text.replace(/(?<="off@shop"\]\nenabled = )true/, 'false'),
    );
    sandbox.write({
      [`${CACHE}/spoiled/local/${MANIFEST}`]: '{"name": "spoiled",}',
      [`${CACHE}/marked/local/${MANIFEST}`]: '\ufeff{"name": "marked"}',
      [`${CACHE}/latin/local/${MANIFEST}`]: Buffer.from('{"name": "latin", "description": "é"}', 'latin1'),
      ...under(`${CACHE}/plain`, { '1.10.0': { ...PLUGINS.plain, 'skills/new/SKILL.md': described('new') } }),
    });
  });

  it('have a healthy row for just the skills that it loads', async () => {
    const loaded = (await skillsInCodex(sandbox)).filter(({ scope }) => scope !== 'system');
    assert.deepEqual(namesOf(sandbox, 'skill'), loaded.map(({ name }) => name).sort());
    assert.deepEqual(namesOf(sandbox, 'skill', ['broken']), [
      'latin:lost',
      'marked:lost',
      'named:bad',
      'spoiled:lost',
    ]);
  });

  it('have a row for each hook that it lists, inactive until that is approved', async () => {
    const list = async (ask) => (await ask('hooks/list', { cwds: [sandbox.project] })).data[0].hooks;
    const all = ['greet.sh', 'id', 'pwd', 'true', 'uname'];
    assert.equal((await askCodex(sandbox, list)).length, all.length);
    assert.deepEqual(namesOf(sandbox, 'hook', ['inactive']), all);
    await trustInCodex(sandbox, { approves: ({ command }) => command !== 'id' });
    assert.deepEqual(namesOf(sandbox, 'hook', ['inactive']), ['id']);
    assert.deepEqual(namesOf(sandbox, 'hook', ['broken']), ['ls']);
    await runCodex(sandbox, { trusted: false });
    assert.ok(sandbox.has('greeted'));
    assert.deepEqual(await exitCodesOf(sandbox, 'greet.sh'), [0]);
  });
});

describe("Gemini CLI's extensions", () => {
  const STORE = '~/.gemini/extensions';
  const extension = (name, manifest = { name, version: '1.0.0' }) => ({
    'gemini-extension.json': manifest,
    [`skills/folder/SKILL.md`]: described(`${name}-skill`),
    [`agents/file.md`]: described(`${name}-agent`),
    'hooks/hooks.json': onStart(`sh "\${extensionPath}\${/}${name}.sh"`),
    [`${name}.sh`]: `touch ${name}-ran\n`,
  });
  const EXTENSIONS = {
    plain: {
      ...extension('plain'),
      'skills/twin/SKILL.md': described('twin-skill', 'Skill of the extension.'),
      'agents/twin.md': described('twin-agent', 'Agent of the extension.'),
    },
    unversioned: extension('unversioned', { name: 'unversioned' }),
    misnamed: extension('misnamed', { name: 'mis_named', version: '1' }),
    spoiled: extension('spoiled', '{"name": "spoiled", "version": "1",}'),
    marked: extension('marked', '\ufeff{"name": "marked", "version": "1"}'),
    wide: extension('wide', Buffer.from('\ufeff{"name": "wide", "version": "1"}', 'utf16le')),
    off: extension('off'),
    back: extension('back'),
  };

  it('have a healthy row for just what it offers and runs', async () => {
    const sandbox = new Sandbox({
      ...under(STORE, EXTENSIONS),
      ...under('~/source', { linked: extension('linked') }),
      '~/.gemini/skills/twin/SKILL.md': described('twin-skill', 'Skill of the user.'),
      '~/.gemini/agents/twin.md': described('twin-agent', 'Agent of the user.'),
    });
    const everywhere = `!${sandbox.root}/*`;
    sandbox.write({
      [`${STORE}/linked/.gemini-extension-install.json`]: {
        type: 'link',
        source: sandbox.path('~/source/linked'),
      },
      [`${STORE}/extension-enablement.json`]: {
        off: { overrides: [everywhere] },
        back: { overrides: [everywhere, `${sandbox.project}/`] },
      },
    });
    const told = JSON.stringify((await runGemini(sandbox)).requests[0]);
    const names = [...Object.keys(EXTENSIONS), 'linked', 'twin'].sort();
    const ran = names.filter((name) => sandbox.has(`${name}-ran`));
    assert.deepEqual(ran, ['back', 'linked', 'plain']);
    assert.deepEqual(
      namesOf(sandbox, 'hook'),
      ran.map((name) => `${name}.sh`),
    );
    for (const kind of ['skill', 'agent'])
      assert.deepEqual(
        namesOf(sandbox, kind),
        names.map((name) => `${name}-${kind}`).filter((name) => told.includes(name)),
      );
    const { components } = await jsonOf(sandbox, 'status twin');
    for (const { kind, scope, state } of components) {
      const text = new RegExp(`${kind} of the ${scope === 'user' ? 'user' : 'extension'}`, 'i');
      assert.equal(state === 'healthy', text.test(told), `the ${kind} of the ${scope}`);
    }
    assert.equal(components.length, 4);
    assert.deepEqual(await exitCodesOf(sandbox, 'plain.sh'), [0]);
  });
});
