import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../platform/errors';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import {
  countOf,
  textIn,
  timeOf,
  type CallEvent,
  type FileEdit,
  type ResultEvent,
  type TranscriptEvent,
  type TranscriptFormat,
} from '../transcript';
import { endingOf, SHELL_TOOL, subjectOf, typedPart } from './adapter';

const NATURES = new Map<unknown, CallEvent['nature']>([
  ['replace', 'edit'],
  ['write_file', 'edit'],
  ['read_file', 'read'],
  ['ask_user', 'question'],
]);
const USES = new Map<unknown, 'skill' | 'agent'>([
  ['activate_skill', 'skill'],
  ['invoke_agent', 'agent'],
]);
const BLOCKED = /^Tool execution blocked: ([^]*)/;
const DENIED = /^(Tool execution .{0,200}denied by policy|\[Operation Cancelled\] Reason: User denied)/;
const AGENT_GAVE_UP = /^Subagent '.*' finished\.\nTermination Reason: (?!GOAL)/;

export const geminiTranscript: TranscriptFormat = {
  events,

  // A resumed session goes on in its first file, while hooks are told of one that may never be made.
  files(named, session) {
    const folder = dirname(named);
    const own = attempt(() =>
      readdirSync(folder).filter((name) => name.endsWith(`-${session.slice(0, 8)}.jsonl`)),
    );
    return own?.length ? own.sort().map((name) => join(folder, name)) : [named];
  },

  *fromEnd(records) {
    let firstTakenBack: unknown;
    for (const record of records) {
      firstTakenBack ??= record.$rewindTo;
      yield* events(record)
        .reverse()
        .filter(({ kind }) => kind !== 'prompt' || firstTakenBack === undefined);
      if (record.id === firstTakenBack) firstTakenBack = undefined;
    }
  },
};

function events(record: Fields): TranscriptEvent[] {
  const { type, content, displayContent, toolCalls, tokens } = record;
  const id = asText(record.id) ?? '';
  if (record.$rewindTo) return [{ kind: 'rewind' }];
  // The host writes an answer again each time that the status of one of its calls changes.
  if (type === 'gemini')
    return [
      { kind: 'answer' },
      ...usageIn(id, asFields(tokens)),
      ...asList(toolCalls).map(asFields).flatMap(callIn),
    ];
  const text = type === 'user' ? typedPart(textIn([displayContent ?? content].flat())) : '';
  if (text.startsWith('<state_snapshot>')) return [{ kind: 'compaction' }];
  return text
    ? [
        { kind: 'turn', id },
        { kind: 'prompt', text },
      ]
    : [];
}

function usageIn(id: string, { input, cached, output, thoughts, tool }: Fields): TranscriptEvent[] {
  const tokens = {
    inputTokens: Math.max(0, countOf(input) + countOf(tool) - countOf(cached)),
    cachedTokens: countOf(cached),
    cacheWriteTokens: 0,
    outputTokens: countOf(output) + countOf(thoughts),
  };
  return input === undefined ? [] : [{ kind: 'usage', id, tokens }];
}

function callIn(told: Fields): TranscriptEvent[] {
  const { id, name: tool, status } = told;
  if (typeof id !== 'string' || typeof tool !== 'string') return [];
  const [input, timeMs] = [asFields(told.args), timeOf(told.timestamp)];
  const file = asText(input.file_path);
  const call: CallEvent = {
    kind: 'call',
    id,
    tool,
    input,
    files: file ? [file] : [],
    command: tool === SHELL_TOOL ? asText(input.command) : undefined,
    subject: subjectOf(tool, input, '.'),
    nature: NATURES.get(tool),
  };
  if (status === 'awaiting_approval') return [call, { kind: 'asking', id, timeMs }];
  if (status !== 'success' && status !== 'error' && status !== 'cancelled') return [call];
  const [result, kind] = [resultIn(call, told), status === 'success' && USES.get(tool)];
  const block = {
    kind: 'hook',
    event: 'BeforeTool',
    call: id,
    outcome: 'block',
    message: result.reason,
  } as const;
  return [
    call,
    ...(result.outcome === 'blocked' ? [{ ...block, timeMs }] : []),
    { ...result, timeMs },
    ...(kind && call.subject ? [{ kind, name: call.subject, id, timeMs }] : []),
  ];
}

function resultIn({ id, tool }: CallEvent, { status, result, resultDisplay, agentId }: Fields): ResultEvent {
  const response = asFields(asFields(asFields(asList(result)[0]).functionResponse).response);
  const error = asText(response.error) ?? '';
  const output = asText(response.output) ?? error;
  const known = {
    kind: 'result',
    id,
    output: output.replace(/^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/, '$1'),
    response: { llmContent: output, returnDisplay: resultDisplay },
    agentId: asText(agentId),
    edits: () => editsIn(asFields(resultDisplay)),
  } as const;
  const reason = BLOCKED.exec(error)?.[1];
  if (reason !== undefined) return { ...known, outcome: 'blocked', reason };
  if (DENIED.test(error))
    return { ...known, outcome: 'denied', reason: error, wasAsked: status === 'cancelled' };
  const { outcome = 'ok', exitCode } = endingOf(tool, response);
  if (status === 'cancelled' || outcome === 'unfinished') return { ...known, outcome: 'interrupted' };
  const hasFailed = status === 'error' || (tool === 'invoke_agent' && AGENT_GAVE_UP.test(output));
  return { ...known, outcome: hasFailed ? 'failed' : outcome, exitCode };
}

function editsIn({ filePath: path, originalContent, newContent: after, isNewFile }: Fields): FileEdit[] {
  if (typeof path !== 'string' || typeof after !== 'string') return [];
  return [{ path, before: isNewFile ? null : (asText(originalContent) ?? ''), after }];
}
