import assert from 'node:assert/strict';
import { hostsInUse } from '../../../../src/analysis/inventory/activation.ts';
import { HOSTS } from '../../../../src/hosts/index.ts';
import { newAgent, newHook, newSkill } from '../../../../src/setup/authoring/create.ts';
import { moveTo, scopesToMoveTo } from '../../../../src/setup/authoring/move.ts';
import { entry, tomlAgent } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';
import { applied, assertClean, assertRefused, definition, inventoryOf, itemIn, withHook } from './support.js';

const move = (sandbox, name, scope, index) => applied(moveTo(...itemIn(sandbox, name, index), scope));

describe('the hosts to create something for', () => {
  const hostsOf = (files) => {
    const sandbox = new Sandbox(files);
    sandbox.variables.PATH = '';
    return hostsInUse(inventoryOf(sandbox)).map(({ id }) => id);
  };

  it("are the project's, and then the user's", () => {
    assert.deepEqual(hostsOf({ '.codex/config.toml': '', '.agents/skills/a/SKILL.md': definition('a') }), [
      'codex',
    ]);
    assert.deepEqual(hostsOf({ '.gemini/settings.json': {}, '~/.claude/settings.json': {} }), [
      'gemini',
      'claude',
    ]);
    assert.deepEqual(hostsOf({ '.agents/skills/a/SKILL.md': definition('a') }), ['codex', 'gemini']);
    assert.deepEqual(hostsOf({}), ['claude']);
  });
});

for (const host of [HOSTS.codex, HOSTS.gemini]) {
  describe(`what is created for ${host.title}`, () => {
    for (const scope of ['project', 'user']) {
      it(`passes every rule in the ${scope} scope, for every event`, () => {
        const sandbox = new Sandbox();
        const events = [...host.hookFacts.events.keys()];
        for (const event of events)
          applied(
            newHook(inventoryOf(sandbox), host, { scope, event, name: event.toLowerCase(), language: 'sh' }),
          );
        for (const create of [newSkill, newAgent])
          applied(create(inventoryOf(sandbox), host, { scope, name: 'a', description: 'Says: "so".' }));
        const files = inventoryOf(sandbox).files.filter((file) => file.host === host);
        assert.deepEqual(
          files.map(({ kind }) => kind),
          ['settings', 'skill', 'agent'],
        );
        assert.equal(files[0].hooks.filter(({ script }) => sandbox.has(script)).length, events.length);
        assert.ok(!sandbox.has('.claude') && !sandbox.has('~/.claude'));
        assertClean(sandbox);
      });
    }
  });
}

describe('on Codex and Gemini', () => {
  it('an agent is refused limits that its host does not keep', () => {
    const agent = { scope: 'user', name: 'a', description: 'Does it.', tools: ['Bash'] };
    assertRefused(() => newAgent(inventoryOf(new Sandbox()), HOSTS.codex, agent), /cannot limit/);
  });

  it('a moved skill keeps its readers', () => {
    const sandbox = new Sandbox({
      '.agents/skills/a/SKILL.md': definition('a'),
      '.gemini/skills/b/SKILL.md': definition('b'),
      '.agents/skills/c/SKILL.md': definition('c'),
      '~/.gemini/skills/c/SKILL.md': definition('c'),
    });
    assert.deepEqual(scopesToMoveTo(...itemIn(sandbox, '.agents/skills/a/SKILL.md')), ['user']);
    for (const name of ['.agents/skills/a/SKILL.md', '.gemini/skills/b/SKILL.md'])
      assert.equal(move(sandbox, name, 'user').open, sandbox.path(`~/${name}`));
    assertRefused(() => move(sandbox, '.agents/skills/c/SKILL.md', 'user'), /in the way/);
  });

  it('a move says when other hooks need approval again', () => {
    const sandbox = new Sandbox({
      '.codex/hooks.json': { hooks: { Stop: ['true', ':', 'exit 0'].map((each) => entry(each)) } },
    });
    assert.doesNotMatch(move(sandbox, '.codex/hooks.json', 'user', 2).nextStep, /move up/);
    assert.match(move(sandbox, '.codex/hooks.json', 'user', 0).nextStep, /approve it.*move up/);
  });

  it('a hook moves out of config.toml, which keeps the rest', () => {
    const hook = (event) =>
      `\n[[hooks.${event}]]\n\n[[hooks.${event}.hooks]]\ntype = "command"\ncommand = "true"\ntimeout = 2\n`;
    const sandbox = new Sandbox({
      '.codex/config.toml': `model = "a"\n${hook('Stop')}${hook('SessionEnd')}`,
    });
    move(sandbox, '.codex/config.toml', 'user');
    assert.equal(sandbox.read('.codex/config.toml'), `model = "a"\n${hook('SessionEnd')}`);
    assert.deepEqual(
      sandbox.readJson('~/.codex/hooks.json'),
      withHook({ command: 'true', timeout: 2 }, 'Stop'),
    );
  });

  it('a move is refused where something would stay behind', () => {
    const refused = (files, reason) => {
      const sandbox = new Sandbox({ ...files, 'logs/a.sh': 'true\n' });
      sandbox.git('init');
      assertRefused(() => move(sandbox, Object.keys(files)[0], 'user'), reason);
    };
    const root = '$(git rev-parse --show-toplevel)';
    refused(
      { '.gemini/settings.json': { ...withHook('true', 'AfterAgent'), hooksConfig: { disabled: ['true'] } } },
      /Enable this hook first/,
    );
    refused({ '.gemini/settings.json': withHook('date >> "$GEMINI_CWD/logs/x"', 'AfterAgent') }, /logs\/x/);
    refused({ '.codex/hooks.json': withHook(`date >> "${root}/logs/x"`) }, /logs\/x/);
    refused(
      {
        '.codex/hooks.json': withHook({ command: `sh "${root}/logs/a.sh"`, commandWindows: 'sh logs/a.sh' }),
      },
      /for Windows/,
    );
    refused(
      {
        '.codex/agents/a.toml': tomlAgent('a'),
        '.codex/config.toml': '[agents.a]\nconfig_file = "agents/a.toml"\n',
      },
      /by its path/,
    );
  });
});
