// Runs the real Gemini CLI, as pinned in test/hosts, against the scripted model.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { call, eventsIn, sendJson, serveModel } from './model.js';
import { REPOSITORY } from './sandbox.js';

/** A script for Node. */
export const GEMINI = join(REPOSITORY, 'test/hosts/node_modules/@google/gemini-cli/bundle/gemini.js');

/** The model's answer that runs a shell command. `more` may hold a `dir_path`. */
export const runShellCommand = (command, more) => call('run_shell_command', { command, ...more });

const GEMINI_API = {
  accepts: (url) => /:(streamG|g)enerateContent/.test(url),
  refusal: (code) => {
    const status = { 429: 'RESOURCE_EXHAUSTED', 503: 'UNAVAILABLE' }[code] ?? 'INTERNAL';
    return { error: { code, status, message: 'scripted' } };
  },
  send(response, { tools, text, cached = 0 }, { url }) {
    const parts = tools?.map(({ name, input }) => ({ functionCall: { name, args: input } })) ?? [{ text }];
    const answer = {
      candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: 100 + cached,
        cachedContentTokenCount: cached,
        candidatesTokenCount: 10,
        totalTokenCount: 110 + cached,
      },
    };
    if (!url.includes(':stream')) return sendJson(response, 200, answer);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify(answer)}\n\n`);
  },
};

/**
 * Runs one prompt. Where `trusted` is false, the host exits with 55 unless `args` holds `--skip-trust`.
 * Returns the process's result, its `events`, and the `requests` that the model saw.
 */
export async function runGemini(sandbox, options = {}) {
  const { prompt = 'Go.', script = [], args = [], env, trusted = true, ...rest } = options;
  if (trusted) trustInGemini(sandbox, { cwd: rest.cwd });
  addTo(sandbox, '~/.gemini/settings.json', {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false, maxAttempts: 1 },
  });
  const model = await serveModel(script, GEMINI_API);
  const flags = ['--yolo', '-p', prompt, '--output-format', 'stream-json'];
  const variables = {
    GEMINI_API_KEY: 'made-up',
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_MODEL: 'gemini-2.5-pro', // A named model spares the request that would choose one.
    GEMINI_CLI_NO_RELAUNCH: 'true', // One process, so that the time limit ends all of it.
    ...env,
  };
  const result = await sandbox
    .run(process.execPath, [GEMINI, ...flags, ...args], { ...rest, env: variables })
    .finally(model.close);
  return { ...result, events: eventsIn(result.stdout), requests: model.requests };
}

export function trustInGemini(sandbox, { cwd = '.' } = {}) {
  addTo(sandbox, '~/.gemini/trustedFolders.json', { [sandbox.path(cwd)]: 'TRUST_FOLDER' });
}

/** Acknowledges a project's agents, as the host's dialog does. `files` maps each agent's name to its file. */
export function acknowledgeInGemini(sandbox, files) {
  const digest = (file) => createHash('sha256').update(sandbox.read(file)).digest('hex');
  const digests = Object.entries(files).map(([name, file]) => [name, digest(file)]);
  sandbox.write({
    '~/.gemini/acknowledgments/agents.json': { [sandbox.project]: Object.fromEntries(digests) },
  });
}

/** Adds the top-level keys that a JSON file lacks. */
function addTo(sandbox, file, defaults) {
  sandbox.write({ [file]: { ...defaults, ...(sandbox.has(file) && sandbox.readJson(file)) } });
}
