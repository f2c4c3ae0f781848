// Runs the real Claude Code, as pinned in test/hosts, against the scripted model.
import { join } from 'node:path';
import { eventsIn, serveModel } from './model.js';
import { REPOSITORY } from './sandbox.js';
import { openTerminal } from './terminal.js';

export const CLAUDE = join(
  REPOSITORY,
  `test/hosts/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
);
const STATE_FILE = '~/.claude.json';

const offline = (sandbox) => ({
  CLAUDE_CODE_TMPDIR: sandbox.variables.TMPDIR,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_MAX_RETRIES: '0',
});

/** Runs `claude` with these arguments and no model, as for `plugin install`. */
export function claudeCommand(sandbox, args, { env, ...options } = {}) {
  return sandbox.run(CLAUDE, args, { ...options, env: { ...offline(sandbox), ...env } });
}

/** Opens the terminal UI. Its side requests, which have no tools, take no answer from `script`, a function. */
export async function openClaude(sandbox, script) {
  sandbox.write({
    [STATE_FILE]: { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ['made-up'] } },
  });
  trustInClaude(sandbox);
  const model = await serveModel((request) => (request.tools?.length ? script(request) : undefined));
  const env = {
    ...offline(sandbox),
    ANTHROPIC_API_KEY: 'made-up',
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
  };
  // In the default mode, `auto`, it never asks.
  return openTerminal(sandbox, [CLAUDE, '--permission-mode', 'default'], {
    env,
    prompt: /^❯/m,
    onClose: model.close,
  });
}

/**
 * Runs one prompt, or with `drive` a session over stream-json input. With `allowTools: false`, a call that
 * would ask for permission is denied. Returns the process's result, its `events`, the `init` event among
 * them, and the `requests` that the model saw.
 */
export async function runClaude(sandbox, options = {}) {
  const { prompt = 'Go.', script = [], args = [], env, trusted = true, allowTools = true, ...rest } = options;
  if (trusted) trustInClaude(sandbox);
  const model = await serveModel(script);
  const flags = [
    ...(rest.drive ? ['-p', '--input-format', 'stream-json'] : ['-p', prompt]),
    ...['--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    ...(allowTools ? ['--allowedTools', 'Read,Write,Edit,Bash,Grep,Glob,Skill,Agent'] : []),
  ];
  const result = await claudeCommand(sandbox, [...flags, ...args], {
    ...rest,
    env: { ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_BASE_URL: model.url, ...env },
  }).finally(model.close);
  const events = eventsIn(result.stdout);
  return {
    ...result,
    events,
    init: events.find(({ subtype }) => subtype === 'init'),
    requests: model.requests,
  };
}

export function trustInClaude(sandbox) {
  const state = sandbox.has(STATE_FILE) ? sandbox.readJson(STATE_FILE) : {};
  const project = { ...state.projects?.[sandbox.project], hasTrustDialogAccepted: true };
  sandbox.write({ [STATE_FILE]: { ...state, projects: { ...state.projects, [sandbox.project]: project } } });
}

/** The tool results of a run, in order, as `{ tool_use_id, content, is_error }`. */
export function toolResults({ events }) {
  return events
    .filter(({ type }) => type === 'user')
    .flatMap(({ message }) => message.content)
    .filter(({ type }) => type === 'tool_result');
}
