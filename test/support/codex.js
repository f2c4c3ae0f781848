// Runs the real Codex CLI, as pinned in test/hosts, against the scripted model.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { call, eventsIn, eventStream, newId, serveModel } from './model.js';
import { REPOSITORY } from './sandbox.js';
import { openTerminal } from './terminal.js';

const VENDOR = join(
  REPOSITORY,
  `test/hosts/node_modules/@openai/codex-${process.platform}-${process.arch}/vendor`,
);
export const CODEX = join(VENDOR, readdirSync(VENDOR)[0], 'bin/codex');

/** The model's answer that runs a shell command. `more` may hold a `workdir`. */
export const execCommand = (cmd, more) => call('exec_command', { cmd, ...more });

/** The model's answer that applies a patch with these lines. */
export const applyPatch = (...lines) =>
  call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'));

const RESPONSES_API = {
  accepts: (url) => url.startsWith('/v1/responses'),
  refusal: (status) => ({
    error: { type: status === 429 ? 'rate_limit_error' : 'server_error', message: 'scripted' },
  }),
  send(response, { tools, text, cached = 0 }) {
    const send = eventStream(response);
    const items = tools?.map(({ name, namespace, input }) => ({
      call_id: newId('call'),
      name,
      namespace,
      ...(typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) }),
    })) ?? [
      { type: 'message', role: 'assistant', id: newId('msg'), content: [{ type: 'output_text', text }] },
    ];
    const id = newId('resp');
    const usage = {
      input_tokens: 100 + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: 10,
      total_tokens: 110 + cached,
    };
    send('response.created', { response: { id } });
    for (const item of items) send('response.output_item.done', { item });
    send('response.completed', { response: { id, usage } });
    response.end();
  },
};

/** Runs `codex` with these arguments and no model. */
function codexCommand(sandbox, args, options) {
  mkdirSync(sandbox.path('~/.codex'), { recursive: true });
  return sandbox.run(CODEX, args, options);
}

/**
 * Runs one prompt. Unless `trusted` is false, the folder and all its hooks are approved first.
 * Returns the process's result, its `events`, and the `requests` that the model saw.
 */
export async function runCodex(sandbox, options = {}) {
  const { prompt = 'Go.', script = [], args = [], env, trusted = true, ...rest } = options;
  if (trusted) await trustInCodex(sandbox, { cwd: rest.cwd });
  const model = await serveModel(script, RESPONSES_API);
  const flags = ['exec', '--json', '--skip-git-repo-check', ...settingsFor(model)];
  const result = await codexCommand(sandbox, [...flags, ...args, prompt], {
    ...rest,
    env: { MODEL_KEY: 'made-up', ...env },
  }).finally(model.close);
  return { ...result, events: eventsIn(result.stdout), requests: model.requests };
}

/** Opens the terminal UI, in a trusted folder whose hooks are approved. Its request for a title takes no answer. */
export async function openCodex(sandbox, script) {
  await trustInCodex(sandbox);
  const model = await serveModel(
    (request) => (request.text?.format ? undefined : script(request)),
    RESPONSES_API,
  );
  const command = [CODEX, ...settingsFor(model), '-c', 'check_for_update_on_startup=false'];
  const terminal = await openTerminal(sandbox, command, {
    env: { MODEL_KEY: 'made-up' },
    prompt: /^›/m,
    onClose: model.close,
  });
  await terminal.answer(/2\. Use existing model/, '2');
  return terminal;
}

function settingsFor(model) {
  const provider = `name="scripted",base_url="${model.url}/v1",wire_api="responses",env_key="MODEL_KEY",request_max_retries=0,stream_max_retries=0`;
  const settings = [
    'model="gpt-5.5"', // It calls its tools directly, where newer models call them from a script.
    'model_provider="scripted"',
    `model_providers.scripted={${provider}}`,
    'sandbox_mode="workspace-write"',
    'sandbox_workspace_write.exclude_slash_tmp=true', // Or a killed run leaves an empty .git in /tmp.
    'analytics.enabled=false', // Or the host waits for the network before it exits.
  ];
  return settings.flatMap((each) => ['-c', each]);
}

/** Lends `use` an `ask(method, params)` for the host's app server, whose `hooks/list` and `skills/list` say what loads. */
export async function askCodex(sandbox, use, { cwd } = {}) {
  let result;
  const drive = async ({ stdin, stdout }) => {
    const lines = createInterface({ input: stdout })[Symbol.asyncIterator]();
    const ask = async (method, params) => {
      const id = newId('ask');
      stdin.write(`${JSON.stringify({ id, method, params })}\n`);
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const message = JSON.parse(line.value);
        if (message.id !== id) continue;
        if (message.error) throw new Error(`${method}: ${message.error.message}`);
        return message.result;
      }
      throw new Error(`${method}: the app server exited without an answer`);
    };
    result = ask('initialize', { clientInfo: { name: 'test', version: '0' } })
      .then(() => use(ask))
      .finally(() => stdin.end());
    await result;
  };
  await codexCommand(sandbox, ['app-server'], { cwd, drive });
  return result;
}

/**
 * Trusts the repository around `cwd`, or else that folder, and approves the hooks that `approves` picks.
 * The host writes its own keys and hashes, as when a user does this in /hooks. Returns its list of hooks.
 */
export async function trustInCodex(sandbox, { cwd = '.', approves = () => true } = {}) {
  const folder = sandbox.path(cwd);
  const { stdout } = await sandbox.run('git', ['worktree', 'list', '--porcelain', '-z'], { cwd });
  const root = /^worktree ([^\0]+)/.exec(stdout)?.[1] ?? folder;
  const approve = async (ask) => {
    const save = (keyPath, value) => ask('config/value/write', { keyPath, value, mergeStrategy: 'upsert' });
    await save('projects', { [root]: { trust_level: 'trusted' } });
    const [{ hooks }] = (await ask('hooks/list', { cwds: [folder] })).data;
    const approvals = hooks.filter(approves).map((hook) => [hook.key, { trusted_hash: hook.currentHash }]);
    await save('hooks.state', Object.fromEntries(approvals));
    return hooks;
  };
  return askCodex(sandbox, approve, { cwd });
}
