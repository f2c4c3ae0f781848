// The fields that hooks get, by event and tool. What these sessions do not bring about stays unknown.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import typescript from 'typescript';
import { HOSTS } from '../../src/hosts/index.ts';
import { runClaude } from '../../test/support/claude.js';
import { applyPatch, execCommand, runCodex } from '../../test/support/codex.js';
import { runCopilot, shell } from '../../test/support/copilot.js';
import { runGemini, runShellCommand } from '../../test/support/gemini.js';
import { bash, call } from '../../test/support/model.js';
import { Sandbox } from '../../test/support/sandbox.js';
import { ROOT } from '../lib/run.js';
import { definition, sorted } from './support.js';

const RECORD = 'cat > "$(mktemp "$HOME/sent/XXXXXX")"';

/** Claude Code declares the results of its tools, with the fields that only some calls have. */
const DECLARED = {
  Agent: 'Agent',
  Bash: 'Bash',
  Edit: 'FileEdit',
  Glob: 'Glob',
  Grep: 'Grep',
  Read: 'FileRead',
  Write: 'FileWrite',
  WebFetch: 'WebFetch',
  WebSearch: 'WebSearch',
};

export async function claude() {
  const sandbox = recording('claude', '.claude/settings.json', {
    '.claude/skills/review/SKILL.md': definition('review', '!`echo hi`'),
    '.claude/agents/helper.md': definition('helper', 'Help.'),
  });
  const file_path = sandbox.path('total.py');
  const edit = call('Edit', { file_path, old_string: '1', new_string: '2' });
  const work = [
    call('Read', { file_path }),
    edit,
    call('Write', { file_path, content: '3' }),
    bash('true'),
    bash('false'),
  ];
  const agent = call('Agent', {
    subagent_type: 'helper',
    description: 'Work',
    prompt: 'Go.',
    run_in_background: false,
  });
  const search = [call('Grep', { pattern: 'total' }), call('Glob', { pattern: '*.py' })];
  const runs = [
    {
      prompt: '/review',
      args: ['--init', '--name', 'Named'],
      script: [...work, ...search, call('Skill', { skill: 'review' }), agent, bash('true')],
    },
    { args: ['-c', '--agent', 'helper'], script: [bash('true')] },
    { prompt: '/compact', args: ['-c'] },
    { allowTools: false, args: ['--permission-mode', 'default'], script: [bash('touch asked')] },
  ];
  const schemas = [];
  for (const options of runs) {
    const { requests } = await runClaude(sandbox, options);
    schemas.push(
      ...requests.flatMap(({ tools = [] }) => tools.map(({ name, input_schema }) => [name, input_schema])),
    );
  }
  return factsOf(sandbox, schemas, declaredResults());
}

export async function codex() {
  const sandbox = recording('codex', '.codex/hooks.json');
  await runCodex(sandbox, {
    script: [
      execCommand('true', { workdir: sandbox.project }),
      execCommand('false'),
      applyPatch('*** Add File: a.txt', '+a'),
      execCommand("apply_patch <<'E'\n*** Begin Patch\n*** Add File: b.txt\n+b\n*** End Patch\nE"),
    ],
  });
  await runCodex(sandbox, { script: [{ status: 429 }] });
  // Hooks see other tools than the model does, so the model's schemas say nothing of them.
  return factsOf(sandbox, []);
}

export async function gemini() {
  const sandbox = recording('gemini', '.gemini/settings.json');
  const file_path = 'total.py';
  const script = [
    ...[file_path, 'missing'].map((path) => call('read_file', { file_path: path })),
    ...['1', 'missing'].map((old_string) =>
      call('replace', { file_path, old_string, new_string: '2', instruction: 'Change it.' }),
    ),
    call('write_file', { file_path, content: '3' }),
    ...['true', 'false'].map((command) => runShellCommand(command)),
  ];
  const { requests } = await runGemini(sandbox, { script, timeout: 180_000 });
  const declarations = requests.flatMap(({ tools = [] }) =>
    tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
  );
  const facts = factsOf(
    sandbox,
    declarations.map(({ name, parametersJsonSchema }) => [name, parametersJsonSchema]),
  );
  // All tools answer in one shape, of which each call shows a part.
  const response = sorted(Object.values(facts.tools).flatMap((tool) => tool.response ?? []));
  for (const tool of Object.values(facts.tools)) tool.response = response;
  return facts;
}

export async function copilot() {
  // Under the host's own spelling of an event, the input does not say which it is.
  const events = [...HOSTS.copilot.hookFacts.events.keys()];
  const handler = (event) => ({
    bash: `mkdir -p ~/sent/${event}; ${RECORD.replace('sent', `sent/${event}`)}`,
  });
  const sandbox = new Sandbox({
    '.github/hooks/record.json': {
      hooks: Object.fromEntries(events.map((event) => [event, [handler(event)]])),
    },
    '.github/agents/helper.agent.md': definition('helper', 'Help.'),
    'total.py': 'total = 1\n',
  });
  const work = [call('view', { path: sandbox.path('missing') }), shell('touch made'), { text: 'Done.' }];
  const agent = call('task', { agent_type: 'helper', name: 'helper', description: 'Work', prompt: 'Go.' });
  const { requests } = await runCopilot(sandbox, { script: [agent, ...work, ...work] });
  await runCopilot(sandbox, { prompt: '/compact', args: ['--continue'] });
  await runCopilot(sandbox, { allowTools: false, script: [shell('touch asked'), { status: 400 }] });
  const fieldsOn = (event) =>
    readdirSync(sandbox.path(`~/sent/${event}`)).flatMap((name) =>
      Object.keys(sandbox.readJson(`~/sent/${event}/${name}`)),
    );
  const seen = sorted(readdirSync(sandbox.path('~/sent')));
  // It has other tools for OpenAI's models.
  const other = await runCopilot(sandbox, { env: { COPILOT_MODEL: 'gpt-5.3-codex' } });
  const tools = [...other.requests[0].tools, ...requests[0].tools].toSorted((a, b) =>
    a.name < b.name ? -1 : 1,
  );
  return {
    events: Object.fromEntries(seen.map((event) => [event, sorted(fieldsOn(event))])),
    tools: Object.fromEntries(
      tools.map(({ name, input_schema: { properties = {} } }) => [
        name,
        { input: sorted(Object.keys(properties)) },
      ]),
    ),
  };
}

/** A project in which each event leaves its input in `~/sent`. */
function recording(host, settings, files) {
  const events = [...HOSTS[host].hookFacts.events].filter(([, { takesOver }]) => !takesOver);
  const hooks = Object.fromEntries(
    events.map(([event]) => [event, [{ hooks: [{ type: 'command', command: RECORD }] }]]),
  );
  return new Sandbox({
    [settings]: { hooks },
    '~/sent/.keep': '',
    'CLAUDE.md': 'Be brief.',
    'total.py': 'total = 1\n',
    ...files,
  });
}

function factsOf(sandbox, schemas, declared = {}) {
  const folder = sandbox.path('~/sent');
  const sent = readdirSync(folder)
    .map((name) => sandbox.read(join(folder, name)))
    .filter(Boolean)
    .map((text) => JSON.parse(text));
  const keysIn = (values) => sorted(values.flatMap((value) => Object.keys(value ?? {})));
  const table = (names, entryOf) => Object.fromEntries(sorted(names).map((name) => [name, entryOf(name)]));
  const toolOf = (name) => {
    const calls = sent.filter(({ tool_name }) => tool_name === name);
    const responses = calls.flatMap(({ tool_response }) => tool_response ?? []);
    const offered = schemas.filter(([tool]) => tool === name).map(([, schema]) => schema?.properties);
    const isText = responses.length > 0 && responses.every((response) => typeof response === 'string');
    const response = sorted([...(isText ? [] : keysIn(responses)), ...(declared[name] ?? [])]);
    return {
      input: keysIn([...offered, ...calls.map(({ tool_input }) => tool_input)]),
      response: isText ? 'text' : response.length > 0 ? response : undefined,
    };
  };
  return {
    events: table(
      sent.map(({ hook_event_name }) => hook_event_name),
      (event) => keysIn(sent.filter(({ hook_event_name }) => hook_event_name === event)),
    ),
    tools: table(
      [...schemas.map(([name]) => name), ...sent.flatMap(({ tool_name }) => tool_name ?? [])],
      toolOf,
    ),
  };
}

function declaredResults() {
  const path = join(ROOT, 'test/hosts/node_modules/@anthropic-ai/claude-code/sdk-tools.d.ts');
  const program = typescript.createProgram([path], { types: [], noLib: true });
  const checker = program.getTypeChecker();
  const types = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  const fieldsOf = (name) => {
    const type = checker.getDeclaredTypeOfSymbol(types.find((each) => each.name === `${name}Output`));
    return (type.types ?? [type]).flatMap((each) => each.getProperties().map((field) => field.name));
  };
  return Object.fromEntries(Object.entries(DECLARED).map(([tool, name]) => [tool, fieldsOf(name)]));
}
