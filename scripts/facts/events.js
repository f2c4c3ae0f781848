// The events, each with the kinds of handler that the host accepts there but does not run.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { claudeCommand, runClaude } from '../../test/support/claude.js';
import { askCodex, CODEX } from '../../test/support/codex.js';
import { bash, call } from '../../test/support/model.js';
import { Sandbox } from '../../test/support/sandbox.js';
import { command, definition, exportedByGemini, table } from './support.js';

const SETTINGS = '.claude/settings.json';

export async function claudeEvents() {
  const { stdout } = await claudeCommand(new Sandbox({ [SETTINGS]: { hooks: { Unknown: [] } } }), ['doctor']);
  return /Valid events: (.*)/.exec(stdout)[1].split(', ');
}

/** A handler is dead where a command beside it ran, and it did not. Other events stay unknown. */
export async function claude() {
  const events = await claudeEvents();
  const ran = new Set();
  const server = createServer(({ url }, response) => {
    ran.add(`http ${url.slice(1)}`);
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const handlersOn = (event) => [
    command(`touch "$HOME/${event}"`),
    { type: 'http', url: `http://127.0.0.1:${server.address().port}/${event}` },
    ...['prompt', 'agent'].map((type) => ({ type, prompt: `ASKED ${type} ${event}` })),
  ];
  const sandbox = new Sandbox({
    [SETTINGS]: { hooks: table(events, (event) => [{ hooks: handlersOn(event) }]) },
    '.claude/skills/review/SKILL.md': definition('review', '!`echo hi`'),
    '.claude/agents/helper.md': definition('helper', 'Help.'),
    'CLAUDE.md': 'Be brief.',
  });
  const answering = (steps) => (request) => {
    const [, type, event] = /ASKED (\w+) (\w+)/.exec(JSON.stringify(request.messages.slice(-2))) ?? [];
    if (!type) return steps.shift();
    ran.add(`${type} ${event}`);
    return type === 'agent' ? call('StructuredOutput', { ok: true }) : { text: '{"ok":true}' };
  };
  const agent = { subagent_type: 'helper', description: 'Work', prompt: 'Go.', run_in_background: false };
  for (const { steps = [], ...options } of [
    { prompt: '/review', args: ['--init'], steps: [bash('true'), bash('false'), call('Agent', agent)] },
    { prompt: '/compact', args: ['-c'] },
    { allowTools: false, args: ['--permission-mode', 'default'], steps: [bash('touch asked')] },
  ])
    await runClaude(sandbox, { ...options, script: answering(steps), timeout: 180_000 });
  server.close();
  const deadOn = (event) => ['http', 'prompt', 'agent'].filter((type) => !ran.has(`${type} ${event}`));
  return {
    events: table(events, (event) =>
      sandbox.has(`~/${event}`) ? { unsupportedHandlers: deadOn(event) } : {},
    ),
  };
}

const CODEX_HANDLERS = Object.entries({
  mcp_tool: { type: 'mcp_tool', server: 'a', tool: 'b' },
  prompt: { type: 'prompt' },
  agent: { type: 'agent' },
  onFailure: { ...command('true'), onFailure: 'block' },
});

export async function codex() {
  const sandbox = new Sandbox();
  await sandbox.run(CODEX, ['app-server', 'generate-json-schema', '--out', '.']);
  const names = sandbox.readJson('v2/HooksListResponse.json').definitions.HookEventName.enum;
  const events = names.map((name) => name[0].toUpperCase() + name.slice(1));
  const hooks = CODEX_HANDLERS.map(([, handler]) => handler);
  sandbox.write({ '~/.codex/hooks.json': { hooks: table(events, () => [{ hooks }]) } });
  const { data } = await askCodex(sandbox, (ask) => ask('hooks/list', { cwds: [sandbox.project] }));
  const factsOf = (event) => {
    const listed = data[0].hooks.filter(({ eventName }) => eventName === names[events.indexOf(event)]);
    const skipped = CODEX_HANDLERS.flatMap(([kind], index) =>
      listed.some(({ key }) => key.endsWith(`:${index}`)) ? [] : kind,
    );
    return {
      unsupportedHandlers: skipped.filter((kind) => kind !== 'onFailure'),
      takesFailureBlock: !skipped.includes('onFailure'),
    };
  };
  return { events: table(events, factsOf) };
}

/** It has only commands. */
export async function gemini() {
  return { events: table(Object.values(await exportedByGemini('HookEventName')), () => ({})) };
}
