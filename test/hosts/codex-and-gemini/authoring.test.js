import assert from 'node:assert/strict';
import { itemsIn } from '../../../src/analysis/inventory/item.ts';
import { scan } from '../../../src/analysis/inventory/scan.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { newAgent, newHook, newSkill } from '../../../src/setup/authoring/create.ts';
import { moveTo } from '../../../src/setup/authoring/move.ts';
import { switchOff } from '../../../src/setup/authoring/toggle.ts';
import { execCommand, runCodex, trustInCodex } from '../../support/codex.js';
import { acknowledgeInGemini, runGemini, runShellCommand } from '../../support/gemini.js';
import { contextOf, entry, inventoryIn, markdown } from '../../support/inventory.js';
import { applyFix } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';
import { toldByCodex, toldByGemini } from './support.js';

function applied(fix) {
  applyFix(fix);
  return fix;
}

/** Acts on the first item of a file. */
function change(sandbox, name, make, ...args) {
  const inventory = inventoryIn(sandbox);
  const [item] = itemsIn(inventory.files.find(({ source }) => source.path === sandbox.path(name)));
  return applied(make(inventory, item, ...args));
}

/** A new guard, with the example in its script switched on. */
function addGuard(sandbox, host, { cwd, ...hook }) {
  const fix = applied(
    newHook(scan(contextOf(sandbox, cwd)), host, { scope: 'project', name: 'guard', ...hook }),
  );
  sandbox.edit(fix.open, (text) => text.replace(/^(#|\/\/) {3}/m, ''));
  return fix;
}

function addDefinitions(sandbox, host, more) {
  const base = { scope: 'project', description: 'Says: "so".' };
  return [
    applied(newSkill(inventoryIn(sandbox), host, { ...base, name: 'zzskill' })),
    applied(newAgent(inventoryIn(sandbox), host, { ...base, name: 'zzagent', ...more })),
  ];
}

const isBlocked = (sandbox, { requests }) =>
  !sandbox.has('written') && JSON.stringify(requests).includes('The reason');
const namesIn = (told) => ['zzskill', 'zzagent', 'zzoff'].filter((name) => told.includes(name));

describe('what is created and moved for Codex', () => {
  const guard = { event: 'PreToolUse', matcher: 'Bash', language: 'node' };
  const run = (sandbox, options) =>
    runCodex(sandbox, { script: [execCommand(`touch '${sandbox.path('written')}'`)], ...options });

  it('a hook waits for approval, costs no other hook its own, and runs from both scopes', async () => {
    const sandbox = new Sandbox({ '.codex/hooks.json': { hooks: { PreToolUse: [entry('touch old')] } } });
    await trustInCodex(sandbox);
    assert.match(addGuard(sandbox, HOSTS.codex, guard).nextStep, /approve/);
    await run(sandbox, { trusted: false });
    assert.ok(sandbox.has('old') && sandbox.has('written'));
    sandbox.remove('written');
    assert.ok(isBlocked(sandbox, await run(sandbox)));

    sandbox.remove('old');
    assert.doesNotMatch(change(sandbox, '.codex/hooks.json', moveTo, 'user').nextStep, /move up/);
    assert.ok(isBlocked(sandbox, await run(sandbox, { trusted: false })));
    change(sandbox, '.codex/hooks.json', moveTo, 'user');
    sandbox.remove('.codex');
    assert.ok(isBlocked(sandbox, await run(sandbox)));
  });

  it('a hook of a project inside a repository runs from a subfolder', async () => {
    const sandbox = new Sandbox({ 'app/src/a.txt': '' });
    sandbox.git('init');
    addGuard(sandbox, HOSTS.codex, { ...guard, language: 'sh', cwd: 'app' });
    assert.ok(isBlocked(sandbox, await run(sandbox, { cwd: 'app/src' })));
  });

  it('a skill and an agent load from both scopes', async () => {
    const sandbox = new Sandbox();
    const made = addDefinitions(sandbox, HOSTS.codex);
    assert.deepEqual(namesIn(await toldByCodex(sandbox)), ['zzskill', 'zzagent']);
    for (const { open } of made) change(sandbox, open, moveTo, 'user');
    assert.ok(sandbox.has('~/.codex/agents/zzagent.toml'));
    assert.deepEqual(namesIn(await toldByCodex(sandbox)), ['zzskill', 'zzagent']);
  });
});

describe('what is created and moved for Gemini', () => {
  const run = (sandbox) => runGemini(sandbox, { script: [runShellCommand('touch written')] });

  it('a hook, a skill and an agent work from both scopes', async () => {
    const sandbox = new Sandbox();
    addGuard(sandbox, HOSTS.gemini, { event: 'BeforeTool', matcher: 'run_shell_command', language: 'node' });
    sandbox.edit('.gemini/settings.json', (text) => text.replace('"type"', '"timeout": 60000, "type"'));
    const [skill, agent] = addDefinitions(sandbox, HOSTS.gemini, { tools: ['read_file'] });
    assert.match(agent.nextStep, /Acknowledge/);
    acknowledgeInGemini(sandbox, { zzagent: agent.open });
    const assertWorks = async () => {
      const result = await run(sandbox);
      assert.ok(isBlocked(sandbox, result));
      assert.deepEqual(namesIn(JSON.stringify(result.requests[0].systemInstruction)), ['zzskill', 'zzagent']);
    };
    await assertWorks();
    for (const name of ['.gemini/settings.json', skill.open, agent.open])
      change(sandbox, name, moveTo, 'user');
    assert.match(sandbox.read('~/.gemini/settings.json'), /"timeout": 60000/);
    for (const name of ['.gemini', '.agents']) sandbox.remove(name);
    await assertWorks();
  });
});

describe('a skill that Codex and Gemini share', () => {
  it('stays off in both when it moves', async () => {
    const path = (name) => `.agents/skills/${name}/SKILL.md`;
    const skills = ['zzskill', 'zzoff'].map((name) => [
      path(name),
      markdown(`name: ${name}\ndescription: Does it.`),
    ]);
    const sandbox = new Sandbox({
      ...Object.fromEntries(skills),
      '.codex/config.toml': '',
      '.gemini/settings.json': {},
    });
    change(sandbox, path('zzoff'), switchOff);
    change(sandbox, path('zzoff'), moveTo, 'user');
    sandbox.remove('.gemini');
    assert.deepEqual([await toldByCodex(sandbox), await toldByGemini(sandbox)].map(namesIn), [
      ['zzskill'],
      ['zzskill'],
    ]);
  });
});
