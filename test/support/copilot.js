// Runs the real Copilot CLI, as pinned in test/hosts, against the scripted model.
import { join } from 'node:path';
import { call, eventsIn, serveModel } from './model.js';
import { REPOSITORY } from './sandbox.js';

export const COPILOT = join(
  REPOSITORY,
  `test/hosts/node_modules/@github/copilot-${process.platform}-${process.arch}/copilot`,
);

export const COPILOT_OFFLINE = {
  XDG_CACHE_HOME: join(REPOSITORY, '.cache/copilot'), // It unpacks itself there once, which takes seconds.
  COPILOT_OFFLINE: 'true',
  COPILOT_AUTO_UPDATE: 'false',
};

/** The model's answer that runs a shell command. */
export const shell = (command) => call('bash', { command, description: 'Work' });

/** Runs `copilot` with these arguments and no model, as for `plugin install`. */
export function copilotCommand(sandbox, args, { env, ...options } = {}) {
  return sandbox.run(COPILOT, args, { ...options, env: { ...COPILOT_OFFLINE, ...env } });
}

/** Runs one prompt. Returns the process's result, its `events`, and the `requests` that the model saw. */
export async function runCopilot(sandbox, options = {}) {
  const { prompt = 'Go.', script = [], args = [], env, trusted = true, allowTools = true, ...rest } = options;
  if (trusted) trustInCopilot(sandbox);
  const model = await serveModel(script);
  const flags = ['-p', prompt, '--output-format', 'json', '--disable-builtin-mcps'];
  const variables = {
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: model.url,
    COPILOT_PROVIDER_API_KEY: 'made-up',
    COPILOT_MODEL: 'claude-sonnet-4.5',
    ...env,
  };
  const result = await copilotCommand(
    sandbox,
    [...flags, ...(allowTools ? ['--allow-all-tools'] : []), ...args],
    {
      ...rest,
      env: variables,
    },
  ).finally(model.close);
  return { ...result, events: eventsIn(result.stdout), requests: model.requests };
}

export function trustInCopilot(sandbox) {
  if (!sandbox.has('~/.copilot/config.json'))
    sandbox.write({ '~/.copilot/config.json': { trustedFolders: [sandbox.project] } });
}

/** The `data` of a run's events of one type, in order. */
export const dataOf = ({ events }, type) =>
  events.filter((event) => event.type === type).map(({ data }) => data);
