import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { entry, healthIn, markdown, tomlAgent } from '../support/inventory.js';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';

const json = async (sandbox, ...args) =>
  JSON.parse((await sandbox.tackle(...args, '--format', 'json')).stdout);

const SKILLS = {
  '.agents/skills/both/SKILL.md': `\n${markdown('name: both\ndescription: Late.')}`,
  '.agents/skills/marked/SKILL.md': `\ufeff${markdown('name: marked\ndescription: Marked.')}`,
  '.agents/skills/nameless/SKILL.md': markdown('description: Nameless.'),
  '.agents/skills/sound/SKILL.md': markdown('name: sound\ndescription: Sound.\nallowed-tools: Read'),
};
const HOOKS = {
  '.codex/hooks.json': { hooks: { PreToolUse: [entry('exit 3', { matcher: 'Bash' })] } },
  '.gemini/settings.json': { hooks: { BeforeTool: [entry('echo No; exit 3', { matcher: 'shell' })] } },
};

describe('tackle on the files of Codex and Gemini', () => {
  it('reports a shared skill once, with the hosts that drop it', async () => {
    const sandbox = new Sandbox({
      ...SKILLS,
      'web/.agents/skills/bare/SKILL.md': 'Text.\n',
      '.gemini/settings.json': {},
    });
    symlinkSync('../.agents/skills', sandbox.path('.gemini/skills'));
    const { files, findings } = await json(sandbox, 'check');
    assert.deepEqual(
      findings.map(({ file, hosts }) => `${file.split('/').at(-2)}: ${hosts}`),
      ['both: codex,gemini', 'marked: codex', 'nameless: gemini', 'bare: codex,gemini'],
    );
    assert.match(findings[0].message, /^Codex CLI, like Gemini CLI, drops this skill/);
    assert.equal(files, 6);
  });

  it("checks the same whatever is in the user's own folders", async () => {
    const sandbox = new Sandbox({ ...SKILLS, ...HOOKS });
    const before = await json(sandbox, 'check');
    sandbox.write({
      '~/.codex/config.toml': 'x =',
      '~/.gemini/settings.json': '{,}',
      '~/.agents/skills/sound/SKILL.md': 'Text.',
    });
    assert.deepEqual(await json(sandbox, 'check'), before);
  });

  it('gives each one row, and says what waits for approval or trust', async () => {
    const sandbox = new Sandbox({ ...SKILLS, ...HOOKS });
    const { components, notices } = await json(sandbox, 'status');
    assert.deepEqual(
      components.map(({ kind, state, hosts }) => `${kind} ${state} ${hosts}`),
      [
        'hook inactive codex',
        ...Array(3).fill('skill broken codex,gemini'),
        'skill healthy codex,gemini',
        'hook healthy gemini',
      ],
    );
    assert.match(components[0].remarks[0].message, /type \/hooks/);
    assert.deepEqual(
      notices.map(({ title }) => title),
      ['Codex CLI has not trusted this folder', 'Gemini CLI has not trusted this folder'],
    );
    assert.equal(sandbox.has('~/.codex'), false);
    assert.deepEqual(
      new Set(healthIn(sandbox).rows.flatMap(({ actions }) => actions)),
      new Set(['fix', 'explain', 'explainSkill', 'inspect', 'move', 'runHook', 'copyToHost', 'disable']),
    );
    assert.deepEqual(healthIn(new Sandbox(SKILLS)).notices, []);
  });

  it('gives the same states in a folder that is not trusted', () => {
    const sandbox = new Sandbox({ ...HOOKS, '.codex/config.toml': 'features.hooks = false' });
    const states = () => healthIn(sandbox).rows.map(({ state }) => state);
    assert.deepEqual(states(), ['disabled', 'healthy']);
    sandbox.write({
      '~/.codex/config.toml': `projects.'${sandbox.project}'.trust_level = "trusted"`,
      '~/.gemini/trustedFolders.json': { [sandbox.project]: 'TRUST_FOLDER' },
    });
    assert.deepEqual(states(), ['disabled', 'healthy']);
  });

  it('fails on an agent whose declared file is missing', async () => {
    const sandbox = new Sandbox({ '.codex/config.toml': 'agents.a.config_file = "gone.toml"' });
    const [{ severity, file, hosts }] = (await json(sandbox, 'check')).findings;
    assert.deepEqual([severity, file, hosts], ['error', '.codex/gone.toml', ['codex']]);
  });

  it('explains a call and runs a hook for each host', async () => {
    const sandbox = new Sandbox(HOOKS);
    sandbox.write({ '~/.gemini/trustedFolders.json': { [sandbox.root]: 'TRUST_FOLDER' } });
    const { stages } = await json(sandbox, 'hooks', 'explain', 'Bash');
    assert.deepEqual(
      stages.filter(({ id }) => id === 'main').map(({ host, hooks }) => [host, hooks[0].runs]),
      [
        ['codex', false],
        ['gemini', true],
      ],
    );
    assert.equal((await json(sandbox, 'hooks', 'explain', 'Bash', '--host', 'gemini')).stages.length, 2);
    assert.equal((await json(sandbox, 'hooks', 'run', 'BeforeTool')).outcome, 'block');
    const codex = await json(sandbox, 'hooks', 'run', 'PreToolUse', '--host', 'codex');
    assert.deepEqual([codex.host, codex.outcome], ['codex', 'ignore']);
  });

  it('serves their diagnostics, fixes, lenses and completion, in TOML too', async () => {
    const [SKILL, CONFIG, AGENT] = [
      '.agents/skills/nameless/SKILL.md',
      '.codex/config.toml',
      '.codex/agents/a.toml',
    ];
    const config = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n';
    const server = await LanguageServer.start(
      new Sandbox({ ...SKILLS, [CONFIG]: config, [AGENT]: tomlAgent('a') }),
    );
    const lenses = async (name) => {
      await server.type(name);
      return (await server.ask('codeLens', name)).map(({ command }) => command.title.replace(/\d+/g, 'N'));
    };
    const offered = async (name, line, character) =>
      (await server.ask('completion', name, { position: { line, character } })).map(({ label }) => label);
    try {
      assert.equal((await server.type('.agents/skills/both/SKILL.md')).length, 1);
      const [{ range }] = await server.type(SKILL);
      const [fix] = await server.ask('codeAction', SKILL, { range, context: { diagnostics: [] } });
      assert.equal(fix.title, 'Name it nameless');
      assert.deepEqual(await lenses(CONFIG), ['inactive', 'Run this hook', 'Disable']);
      assert.deepEqual(await lenses(AGENT), [
        'healthy',
        'Codex CLI',
        '~N tokens always, ~N when used',
        'What fires?',
      ]);
      assert.ok((await offered(CONFIG, 0, 9)).includes('PostModelRequest'));
      assert.ok((await offered(CONFIG, 4, 0)).includes('timeout'));
      assert.ok((await offered(AGENT, 3, 0)).includes('sandbox_mode'));
    } finally {
      await server.stop();
    }
  });
});
