// What a hook's JSON answer may hold, by event.
import { readFileSync } from 'node:fs';
import { runClaude } from '../../test/support/claude.js';
import { CODEX } from '../../test/support/codex.js';
import { runGemini, runShellCommand } from '../../test/support/gemini.js';
import { bash } from '../../test/support/model.js';
import { Sandbox } from '../../test/support/sandbox.js';
import { claudeEvents } from './events.js';
import { command, exportedByGemini, table } from './support.js';

const answering = (answer) => command(`echo '${JSON.stringify(answer)}'`);

/** The fields of `hookSpecificOutput` to ask about, each with a value that is right where the field is known. */
const SPECIFIC = {
  action: 'accept',
  additionalContext: 'a',
  content: {},
  decision: { behavior: 'allow' },
  displayContent: 'a',
  initialUserMessage: 'a',
  permissionDecision: 'allow',
  permissionDecisionReason: 'a',
  reloadSkills: false,
  retry: false,
  sessionTitle: 'a',
  suppressOriginalPrompt: false,
  updatedInput: {},
  updatedMCPToolOutput: {},
  updatedToolOutput: {},
  watchPaths: [],
  worktreePath: 'a',
};

/** The host logs the keys that it does not know, before it sees that the answer is for another event. */
export async function claude() {
  const events = await claudeEvents();
  const hooks = events.map((hookEventName) =>
    answering({ [`on${hookEventName}`]: 1, hookSpecificOutput: { hookEventName, ...SPECIFIC } }),
  );
  const sandbox = new Sandbox({ '.claude/settings.json': { hooks: { PreToolUse: [{ hooks }] } } });
  await runClaude(sandbox, { script: [bash('true')], args: ['--debug-file', sandbox.path('log')] });
  const lines = sandbox.read('log').matchAll(/unrecognized keys \(ignored\): on(\w+), (.*)/g);
  const unknown = new Map(Array.from(lines, ([, event, keys]) => [event, keys.match(/\w+/g)]));
  return {
    specificFields: table(
      events.filter((event) => unknown.has(event)),
      (event) => Object.keys(SPECIFIC).filter((key) => !unknown.get(event).includes(key)),
    ),
  };
}

/** The program holds a JSON schema for each answer. */
export function codex() {
  const schemas = readFileSync(CODEX, 'latin1').matchAll(/([a-z-]+)\.command\.output(\{\n[^]*?\n\})/g);
  const shapes = Array.from(schemas, ([, name, json]) => {
    const schema = JSON.parse(json);
    return [
      name.replace(/(?:^|-)(\w)/g, (_, first) => first.toUpperCase()),
      shapeOf(schema, schema.definitions ?? {}),
    ];
  });
  return { answers: Object.fromEntries(shapes.sort()) };
}

function shapeOf(schema, definitions) {
  const referred = definitions[(schema.allOf?.[0] ?? schema).$ref?.split('/').at(-1)];
  const { type, enum: values, properties, required, additionalProperties } = { ...schema, ...referred };
  return {
    types: type ? [type].flat() : ['string', 'number', 'boolean', 'array', 'object'],
    nullable: schema.default === null || undefined,
    values,
    required,
    isClosed: additionalProperties === false || undefined,
    keys: properties && table(Object.keys(properties), (key) => shapeOf(properties[key], definitions)),
  };
}

/** It rejects no answer, so the question is on which events the model gets the context. */
export async function gemini() {
  const events = Object.values(await exportedByGemini('HookEventName'));
  const entriesOn = (hookEventName) => [
    {
      hooks: [
        answering({ hookSpecificOutput: { hookEventName, additionalContext: `FROM ${hookEventName}.` } }),
      ],
    },
  ];
  const sandbox = new Sandbox({ '.gemini/settings.json': { hooks: table(events, entriesOn) } });
  const { requests } = await runGemini(sandbox, { script: [runShellCommand('true')], timeout: 180_000 });
  return { takeContext: events.filter((event) => JSON.stringify(requests).includes(`FROM ${event}.`)) };
}
