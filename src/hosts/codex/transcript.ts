import { attempt } from '../../platform/errors';
import { asFields, asList, asNumber, asText, type Fields } from '../../platform/unknown';
import type { Failure } from '../envelope';
import {
  countOf,
  textIn,
  type CallEvent,
  type FileEdit,
  type ResultEvent,
  type TranscriptEvent,
  type TranscriptFormat,
} from '../transcript';
import { failureOfStatus } from '../wire-format';

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const NATURES = new Map<unknown, CallEvent['nature']>([
  ['apply_patch', 'edit'],
  ['request_user_input', 'question'],
  // Newer models make their calls from a script, and any may poll a command.
  ['exec', 'wrapper'],
  ['wait', 'wrapper'],
  ['write_stdin', 'wrapper'],
]);
const ITEM_OUTCOMES = new Map<unknown, ResultEvent['outcome']>([
  ['completed', 'ok'],
  ['failed', 'failed'],
  ['declined', 'denied'],
]);
const BLOCKED = /^(?:Script error:\n)?[\w ]{1,20} blocked by PreToolUse hook: ([^]*)/;
/** Nobody answers sooner, and the host does not take longer to start a call. */
const LEAST_WAIT_MS = 750;
const SPAWNED = /^\{"agent_id":"([\w-]+)"/;
/** The host tells the model in words how a call went. */
const OUTPUT_OUTCOMES: readonly [RegExp, ResultEvent['outcome']][] = [
  [/^(?:\w+ failed[^\n]{0,200}Rejected\(|[\w ]{0,20}rejected\b)/, 'denied'],
  [/^(?:Wall time: .*\n)?aborted\b/, 'interrupted'],
  [/^(?:.*\n){2}Process running with session ID/, 'background'],
  [SPAWNED, 'background'],
  [/^(?:\w+ (?:verification )?failed|unsupported (?:custom tool )?call|failed to parse)/, 'failed'],
];

export const codexTranscript: TranscriptFormat = {
  events,

  skips: /^\{[^{]{0,100}"type":"(?:session_meta|world_state|turn_context|compacted)"/,

  *fromEnd(records) {
    let takenBack = 0;
    for (const record of records) {
      const { type, num_turns } = asFields(record.payload);
      if (type === 'thread_rolled_back') takenBack += asNumber(num_turns) ?? 0;
      for (const event of events(record).reverse()) {
        if (event.kind === 'prompt' && takenBack > 0) takenBack--;
        else yield event;
      }
    }
  },
};

/** The host words its errors for people, and names the status only in some. */
export function failureIn(message: string): Failure {
  if (/(usage|rate) limit|quota/i.test(message)) return 'rate_limit';
  if (/high demand|at capacity|overloaded/i.test(message)) return 'outage';
  return failureOfStatus(Number(/status:? (\d{3})\b/.exec(message)?.[1]));
}

export function filesPatchedBy(patch: string): string[] {
  return [...new Set(Array.from(patch.matchAll(PATCHED_FILE), ([, path = '']) => path.trim()))];
}

export function events(record: Fields): TranscriptEvent[] {
  const payload = asFields(record.payload);
  if (record.type === 'token_usage_record') return usageIn(payload.usage, payload.thread_token_usage);
  switch (payload.type) {
    case 'task_started':
      return [{ kind: 'turn', id: asText(payload.turn_id) ?? '' }];
    case 'task_complete': {
      const message = asText(asFields(payload.error).message);
      // The answer came earlier, but only this says that nothing follows it.
      return message
        ? [{ kind: 'failure', failure: failureIn(message) }]
        : [{ kind: 'stop' }, { kind: 'answer' }];
    }
    case 'turn_aborted':
      return [{ kind: 'interrupt' }];
    case 'thread_rolled_back':
      return [{ kind: 'rewind' }];
    case 'token_count':
      return usageIn(asFields(payload.info).last_token_usage, asFields(payload.info).total_token_usage);
    case 'function_call':
    case 'custom_tool_call':
      return callIn(payload);
    case 'function_call_output':
    case 'custom_tool_call_output':
      return outputIn(payload);
    case 'item_completed':
      return itemIn(payload);
    case 'message': {
      // The host inserts a skill that the user names.
      const name =
        payload.role === 'user' && /^<skill>\n<name>(.*)<\/name>/.exec(textIn(payload.content))?.[1];
      return name ? [{ kind: 'skill', name }] : [];
    }
    default:
      return [];
  }
}

/** Two kinds of record tell of an answer, and only the running total is the same in both. */
function usageIn(usage: unknown, total: unknown): TranscriptEvent[] {
  const used = asFields(usage);
  const [cachedTokens, cacheWriteTokens] = [
    countOf(used.cached_input_tokens),
    countOf(used.cache_write_input_tokens),
  ];
  const inputTokens = Math.max(0, countOf(used.input_tokens) - cachedTokens - cacheWriteTokens);
  const tokens = { inputTokens, cachedTokens, cacheWriteTokens, outputTokens: countOf(used.output_tokens) };
  return used.input_tokens
    ? [{ kind: 'usage', id: String(countOf(asFields(total).total_tokens)), tokens, isIdPerThread: true }]
    : [];
}

function callIn({ call_id: id, name, namespace, input, arguments: json }: Fields): TranscriptEvent[] {
  if (typeof id !== 'string' || typeof name !== 'string') return [];
  const given = asFields(json && attempt((): unknown => JSON.parse(asText(json) ?? '')));
  if (name === 'exec_command' || name === 'shell_command')
    return [
      commandOf(id, asText(given.cmd ?? given.command) ?? '', asText(given.workdir)),
      ...(given.sandbox_permissions === 'require_escalated' ? [{ kind: 'asking', id } as const] : []),
    ];
  const prefix = asText(namespace)?.startsWith('mcp__') ? `${String(namespace).replace(/_+$/, '')}__` : '';
  return [
    {
      kind: 'call',
      id,
      tool: prefix + name,
      input: typeof input === 'string' ? { command: input } : given,
      files: name === 'apply_patch' ? filesPatchedBy(asText(input) ?? '') : [],
      subject: asText(given.agent_type),
      nature: NATURES.get(name),
    },
  ];
}

function commandOf(id: string, command: string, cwd?: string): CallEvent {
  return { kind: 'call', id, tool: 'Bash', input: { command }, files: [], command, cwd };
}

function outputIn({ call_id: id, output: parts }: Fields): TranscriptEvent[] {
  if (typeof id !== 'string') return [];
  const output = textIn(parts);
  const reason = BLOCKED.exec(Array.isArray(parts) ? textIn(parts.slice(-1)) : output)?.[1];
  if (reason !== undefined)
    return [
      { kind: 'hook', event: 'PreToolUse', call: id, outcome: 'block', message: reason },
      { kind: 'result', id, outcome: 'blocked', output, reason },
    ];
  const head = output.slice(0, 400);
  const exitCode = Number(/^(?:.*\n){2}Process exited with code (\d+)/.exec(head)?.[1]) || undefined;
  const outcome = exitCode ? 'failed' : (OUTPUT_OUTCOMES.find(([words]) => words.test(head))?.[1] ?? 'ok');
  const wasAsked = outcome === 'denied' && /by user/.test(head);
  return [
    {
      kind: 'result',
      id,
      outcome,
      exitCode,
      wasAsked,
      agentId: SPAWNED.exec(head)?.[1],
      output,
      reason: outcome === 'denied' ? output : undefined,
    },
  ];
}

/** A call that a script makes has no record but this. */
function itemIn({ item: given, started_at_ms, completed_at_ms }: Fields): TranscriptEvent[] {
  const item = asFields(given);
  const [id, timeMs, endMs] = [asText(item.id) ?? '', asNumber(started_at_ms), asNumber(completed_at_ms)];
  const durationMs = timeMs && endMs && endMs >= timeMs ? endMs - timeMs : undefined;
  if (item.type === 'ContextCompaction') return [{ kind: 'compaction', durationMs }];
  if (item.type === 'UserMessage')
    return textIn(item.content) ? [{ kind: 'prompt', text: textIn(item.content) }] : [];
  const call = id && callOfItem(id, item);
  if (!call) return [];
  const exitCode = asNumber(item.exit_code) || undefined;
  const output = asText(item.aggregated_output) ?? asText(item.stdout) ?? asText(item.stderr);
  const outcome = exitCode ? 'failed' : (ITEM_OUTCOMES.get(item.status) ?? 'unfinished');
  const ranMs = runningTimeOf(item, durationMs);
  const edits = (): FileEdit[] => Object.entries(asFields(item.changes)).map(editOf);
  return [
    { ...call, timeMs },
    ...(ranMs === durationMs ? [] : [{ kind: 'asking', id, timeMs } as const]),
    { kind: 'start', id, timeMs: endMs && ranMs !== undefined ? endMs - ranMs : undefined },
    { kind: 'result', id, outcome, exitCode, durationMs: ranMs, output, response: output ?? '', edits },
    ...skillsReadIn(item),
  ];
}

/** An item's span includes the wait for approval. A command has its own time too, and a patch takes next to none. */
function runningTimeOf({ type, duration, status }: Fields, spanMs: number | undefined): number | undefined {
  const { secs, nanos } = asFields(duration);
  const ownMs = Math.round(countOf(secs) * 1000 + countOf(nanos) / 1e6);
  const isKnown = duration !== undefined || type === 'FileChange' || status === 'declined';
  return isKnown && (spanMs ?? 0) - ownMs > LEAST_WAIT_MS ? ownMs : spanMs;
}

function callOfItem(
  id: string,
  { type, command, changes, server, tool, arguments: input }: Fields,
): CallEvent | undefined {
  if (type === 'CommandExecution') return commandOf(id, asText(asList(command).at(-1)) ?? '');
  if (type === 'McpToolCall')
    return {
      kind: 'call',
      id,
      tool: `mcp__${asText(server) ?? ''}__${asText(tool) ?? ''}`,
      input: asFields(input),
      files: [],
    };
  if (type !== 'FileChange') return undefined;
  return {
    kind: 'call',
    id,
    tool: 'apply_patch',
    input: {},
    files: Object.keys(asFields(changes)),
    nature: 'edit',
  };
}

function editOf([path, change]: [string, unknown]): FileEdit {
  const { type, content, unified_diff, move_path } = asFields(change);
  if (type === 'add') return { path, before: null, after: asText(content) ?? '' };
  if (type === 'delete') return { path, before: asText(content) ?? '', after: null };
  return { path: asText(move_path) ?? path, hunks: asText(unified_diff) ?? '' };
}

/** The model reads a skill that it picks. */
function skillsReadIn({ parsed_cmd }: Fields): TranscriptEvent[] {
  return asList(parsed_cmd)
    .map(asFields)
    .flatMap(({ type, path }) => {
      const name = type === 'read' && /([^\\/]+)[\\/]SKILL\.md$/.exec(asText(path) ?? '')?.[1];
      return name ? { kind: 'skill', name } : [];
    });
}
