import assert from 'node:assert/strict';
import fc from 'fast-check';
import { events } from '../../../src/hosts/codex/events.ts';
import { askCodex, runCodex, trustInCodex } from '../../support/codex.js';
import { entry, healthIn } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';
import { mapped } from './support.js';

const HOOKS = '.codex/hooks.json';
const CONFIG = '.codex/config.toml';
const TOML = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n';

/** A file with a sound hook on Stop, and this under another event. */
const beside = (value, event = 'PreToolUse') =>
  JSON.stringify({ hooks: { Stop: [entry('true')], [event]: value } });
const withKeys = (keys) => beside([entry('true', keys)]);
const SOUND = withKeys({});

describe("Codex's hook files", () => {
  const json = {
    sound: SOUND,
    crlf: JSON.stringify(JSON.parse(SOUND), null, 2).replaceAll('\n', '\r\n'),
    described: SOUND.replace('{', '{"description": "Ours",'),
    comment: `// Ours\n${SOUND}`,
    comma: SOUND.replace(/}$/, ',}'),
    bom: `\ufeff${SOUND}`,
    latin: Buffer.from(SOUND.replace('{', '{"description": "Café",'), 'latin1'),
    schema: SOUND.replace('{', '{"$schema": "x",'),
    'event-on-top': SOUND.replace('{', '{"PostToolUse": [{"hooks": []}],'),
    'event-twice': SOUND.replace('PreToolUse', 'Stop'),
    'key-twice': SOUND.replace('"type"', '"command": "a", "type"'),
    http: beside([{ hooks: [{ type: 'http', url: 'http://localhost' }] }]),
    'no-type': withKeys({ type: undefined }),
    'no-command': beside([entry(undefined)]),
    'blank-command': beside([entry(' ')]),
    prompt: beside([{ hooks: [{ type: 'prompt', prompt: 'Ok?' }] }]),
    agent: beside([{ hooks: [{ type: 'agent', prompt: 'Ok?' }] }]),
    mcp: beside([{ hooks: [{ type: 'mcp_tool', server: 'a', tool: 'b' }] }]),
    'text-timeout': withKeys({ timeout: '5' }),
    fraction: withKeys({ timeout: 1.5 }),
    point: withKeys({ timeout: 5 }).replace(':5', ':5.0'),
    negative: withKeys({ timeout: -1 }),
    nulls: withKeys({ timeout: null, matcher: null, statusMessage: null }),
    'text-async': withKeys({ async: 'true' }),
    'claude-keys': withKeys({ if: 'Nothing', args: ['x'], shell: 'fish' }),
    'list-matcher': withKeys({ matcher: ['Bash'] }),
    'look-ahead': withKeys({ matcher: '^(?!Bash)' }),
    backreference: withKeys({ matcher: '(B)\\1' }),
    brace: withKeys({ matcher: 'Bash{' }),
    glob: withKeys({ matcher: '*.ts' }),
    'rust-syntax': withKeys({ matcher: '(?i)(?P<tool>bash)' }),
    'bare-handler': beside([{ type: 'command', command: 'true' }]),
    'bare-text': beside(['true']),
    'no-list': beside(entry('true')),
    'null-event': beside(null),
    'snake-event': beside([entry('true')], 'pre_tool_use'),
    'gemini-event': beside([entry('true')], 'BeforeTool'),
  };
  const toml = {
    toml: TOML,
    'toml-bom': `\ufeff${TOML}`,
    'toml-inline': 'hooks.Stop = [{ hooks = [{ type = "command", command = \'true\', },\n] }]\n',
    'toml-timeout': `${TOML}timeout = "5"\n`,
    'toml-point': `${TOML}timeout = 5.0\n`,
    'toml-off': `features.hooks = false\n${TOML}`,
  };

  it('have broken rows exactly where the host leaves a hook out', async () => {
    const names = Object.keys({ ...json, ...toml });
    const sandbox = new Sandbox({
      ...mapped(json, (name, text) => [`${name}/${HOOKS}`, text]),
      ...mapped(toml, (name, text) => [`${name}/${CONFIG}`, text]),
    });
    const cwds = names.map((name) => sandbox.path(name));
    sandbox.write({
      [`~/${CONFIG}`]: cwds.map((cwd) => `projects."${cwd}".trust_level = "trusted"\n`).join(''),
    });
    const { data } = await askCodex(sandbox, (ask) => ask('hooks/list', { cwds }));
    const loaded = names.map((name, index) => `${name}: ${data[index].hooks.length}`);
    const waiting = (name) => healthIn(sandbox, name).rows.filter(({ state }) => state === 'inactive');
    assert.deepEqual(
      names.map((name) => `${name}: ${waiting(name).length}`),
      loaded,
    );
  });

  it('keep the host from starting where config.toml is faulty', async () => {
    const misencoded = [Buffer.from(`\ufeff${TOML}`, 'utf16le'), Buffer.from(`# Café\n${TOML}`, 'latin1')];
    for (const text of [`${TOML}x =`, '[hooks.Stop]\nmatcher = "a"\n', ...misencoded]) {
      const sandbox = new Sandbox({ [CONFIG]: TOML });
      await trustInCodex(sandbox);
      sandbox.write({ [CONFIG]: text });
      assert.equal((await runCodex(sandbox, { trusted: false })).requests.length, 0);
      assert.match(healthIn(sandbox).notices[0].message, /refuses to start/);
    }
  });
});

describe('approval in Codex', () => {
  const states = (sandbox, cwd) => healthIn(sandbox, cwd).rows.map(({ state }) => state);

  it('is seen for any hook that the host has approved', async () => {
    const optional = (...values) => fc.constantFrom(undefined, ...values);
    const keys = fc.record({
      matcher: optional('', '*', null),
      timeout: optional(0, 2, 600, null),
      async: optional(true, false),
      statusMessage: optional('', 'Prüfe "es"…\n', null),
      additionalContextLimit: optional(0, 2500, 9),
      commandWindows: optional('dir'),
      note: optional('ours'),
    });
    const samples = fc.sample(keys, { seed: 7, numRuns: events.size * 10 });
    const table = [...events.keys()].map((event) => [
      event,
      samples.splice(0, 10).map((each) => entry("true '日本\t😀'", each)),
    ]);
    const sandbox = new Sandbox({
      [HOOKS]: { hooks: Object.fromEntries(table) },
      [CONFIG]: TOML,
      [`~/${HOOKS}`]: SOUND,
    });
    assert.deepEqual(new Set(states(sandbox)), new Set(['inactive']));
    const hooks = await trustInCodex(sandbox);
    assert.deepEqual(
      // A timeout of 0 makes a hook suspect.
      states(sandbox).map((state) => state.replace('suspect', 'healthy')),
      hooks.map(() => 'healthy'),
    );
  });

  it('is lost as the host loses it', async () => {
    const names = ['kept', 'edited', 'moved', 'off', 'unapproved'];
    const [kept, edited, moved, off, unapproved] = names.map((name) => entry(`touch ${name}`));
    const table = (...first) => ({
      hooks: { SessionStart: [kept, edited, off, unapproved], Stop: [...first, moved] },
    });
    const sandbox = new Sandbox({ [HOOKS]: table() });
    await trustInCodex(sandbox, { approves: ({ command }) => command !== 'touch unapproved' });
    edited.hooks[0].timeout = 5;
    sandbox.write({ [HOOKS]: table({ hooks: [] }) });
    sandbox.edit(`~/${CONFIG}`, (text) => text.replace('session_start:2:0"]', '$&\nenabled = false'));
    await runCodex(sandbox, { trusted: false });
    assert.deepEqual(
      names.filter((name) => sandbox.has(name)),
      ['kept'],
    );
    assert.deepEqual(states(sandbox), ['healthy', 'inactive', 'disabled', 'inactive', 'inactive']);
  });

  it("goes by the main checkout's file in a linked worktree, and by the root's in a subfolder", async () => {
    const sandbox = new Sandbox({ [HOOKS]: { hooks: { Stop: [entry('touch main')] } }, 'sub/file': '' });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start'], ['worktree', 'add', '../linked']])
      sandbox.git(...args);
    await trustInCodex(sandbox);
    assert.deepEqual([...states(sandbox, 'sub'), ...states(sandbox, '../linked')], ['healthy', 'healthy']);
    assert.deepEqual(healthIn(sandbox, '../linked/sub').notices, []);

    sandbox.edit(`../linked/${HOOKS}`, (text) => text.replace('main', 'own'));
    await runCodex(sandbox, { trusted: false, cwd: '../linked/sub' });
    assert.deepEqual(
      ['own', 'main'].map((name) => sandbox.has(`../linked/sub/${name}`)),
      [false, true],
    );
    assert.deepEqual(states(sandbox, '../linked'), ['inactive', 'healthy']);
  });
});
