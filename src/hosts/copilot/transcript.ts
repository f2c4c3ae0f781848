import { asFields, asList, asNumber, asText, type Fields } from '../../platform/unknown';
import {
  countOf,
  type CallEvent,
  type ResultEvent,
  type Tokens,
  type TranscriptEvent,
  type TranscriptFormat,
} from '../transcript';
import { failureOfStatus } from '../wire-format';
import { describeCall } from './adapter';

const NATURES = new Map<unknown, CallEvent['nature']>([
  ['edit', 'edit'],
  ['create', 'edit'],
  ['apply_patch', 'edit'],
  ['view', 'read'],
  ['ask_user', 'question'],
]);
const BLOCKED = /^Denied by preToolUse hook(?:: |(?= ))/;

export const copilotTranscript: TranscriptFormat = {
  events,
  skips: /^\{"type":"(system\.message|model\.)/,
  agentOf({ agentId, data }) {
    const id = asText(agentId);
    return id ? { id, type: asText(asFields(data).agentType) ?? 'subagent' } : undefined;
  },
};

function events(record: Fields): TranscriptEvent[] {
  const data = asFields(record.data);
  const [own, id] = [asText(record.id) ?? '', asText(data.toolCallId) ?? ''];
  switch (record.type) {
    case 'user.message': {
      // One with a source is the host's own, or another agent's.
      const text =
        (data.source ?? 'user') === 'user' && !data.isAutopilotContinuation && asText(data.content);
      return text
        ? [
            { kind: 'turn', id: own },
            { kind: 'prompt', text },
          ]
        : [];
    }
    case 'assistant.turn_start':
      return [{ kind: 'request' }];
    case 'session.usage_record':
      return [{ kind: 'usage', id: own, tokens: tokensIn([data.usage]) }];
    case 'assistant.message':
      return asList(data.toolRequests).length > 0
        ? [{ kind: 'answer' }]
        : [{ kind: 'answer' }, { kind: 'stop' }];
    case 'tool.execution_start': {
      const tool = asText(data.toolName) ?? '';
      return id && tool
        ? [{ kind: 'call', id, ...describeCall(tool, data.arguments), nature: NATURES.get(tool) }]
        : [];
    }
    case 'permission.requested':
      return [{ kind: 'asking', id: asText(asFields(data.permissionRequest).toolCallId) ?? '' }];
    case 'permission.completed':
      return [{ kind: 'start', id }];
    case 'tool.execution_complete':
      return [resultIn(id, data)];
    case 'hook.start': {
      const tool = asText(asFields(data.input).toolName);
      return tool && String(data.hookType).startsWith('postToolUse') ? [{ kind: 'finish', tool }] : [];
    }
    case 'hook.end':
      return data.hookType === 'preToolUse' ? blocksIn(data) : [];
    // The second is for a text that the session has had before.
    case 'skill.invoked':
    case 'skill.invoked_ref':
      return [{ kind: 'skill', name: asText(data.name) ?? '', id: own }];
    case 'subagent.started':
      return [
        { kind: 'turn', id: own },
        { kind: 'agent', name: asText(data.agentName) ?? '', id },
      ];
    case 'session.title_changed':
      return [{ kind: 'title', text: asText(data.title) ?? '' }];
    case 'session.compaction_complete':
      return data.success ? [{ kind: 'compaction', cause: asText(data.trigger) }] : [];
    case 'session.error': {
      const isLimit = data.errorType === 'rate_limit' || data.errorType === 'quota';
      return [
        { kind: 'failure', failure: isLimit ? 'rate_limit' : failureOfStatus(asNumber(data.statusCode)) },
      ];
    }
    case 'abort':
      return [{ kind: 'interrupt' }];
    case 'session.shutdown': {
      const models = Object.values(asFields(data.modelMetrics));
      return [{ kind: 'totals', tokens: tokensIn(models.map((model) => asFields(model).usage)) }];
    }
    default:
      return [];
  }
}

/** The host's input tokens include those of the cache. */
function tokensIn(usages: readonly unknown[]): Tokens {
  const sum = (key: string): number =>
    usages.reduce<number>((total, usage) => total + countOf(asFields(usage)[key]), 0);
  const [cachedTokens, cacheWriteTokens] = [sum('cacheReadTokens'), sum('cacheWriteTokens')];
  const inputTokens = Math.max(0, sum('inputTokens') - cachedTokens - cacheWriteTokens);
  return { inputTokens, cachedTokens, cacheWriteTokens, outputTokens: sum('outputTokens') };
}

/** One record is about all hooks of an event, and does not say which of them answered. */
function blocksIn({ output, error }: Fields): TranscriptEvent[] {
  return Object.entries(asFields(output)).flatMap(([call, text]) =>
    BLOCKED.test(String(text))
      ? {
          kind: 'hook',
          event: 'preToolUse',
          call,
          outcome: 'block',
          message: asText(asFields(error).message ?? text),
        }
      : [],
  );
}

function resultIn(id: string, data: Fields): ResultEvent {
  const { content, detailedContent } = asFields(data.result);
  const { message, code } = asFields(data.error);
  const known = { kind: 'result', id, output: asText(content ?? message) } as const;
  const reason = asText(message) ?? '';
  if (BLOCKED.test(reason)) return { ...known, outcome: 'blocked', reason: reason.replace(/^[^:"]*: /, '') };
  if (code === 'denied' || code === 'rejected') return { ...known, outcome: 'denied', reason };
  const exitCode = asNumber(asFields(data.shellExecution).exitCode) || undefined;
  const [edit, ...others] = asList(data.fileEdits).map((each) => asText(asFields(each).path));
  const hunks = /^@@ [^]*/m.exec(others.length === 0 && edit ? (asText(detailedContent) ?? '') : '')?.[0];
  return {
    ...known,
    outcome: data.success && !exitCode ? 'ok' : 'failed',
    exitCode,
    agentId: asText(asFields(asFields(data.toolTelemetry).restrictedProperties).agent_id),
    edits: () => (edit && hunks ? [{ path: edit, hunks }] : []),
  };
}
