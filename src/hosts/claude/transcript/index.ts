import { asFields, asList, asNumber, asText, type Fields } from '../../../platform/unknown';
import { countOf, type TranscriptEvent, type TranscriptFormat } from '../../transcript';
import { failureNamed } from '../adapter';
import { callIn, notificationIn, resultIn } from './calls';
import { blockedPromptIn, hookRunIn, stopHooksIn } from './hooks';
import { promptIn, repliesIn, skillTypedIn } from './prompts';

export const claudeTranscript: TranscriptFormat = {
  events,

  skips: /^\{"type":"api-request-|^\{[^{]{0,200}\{"type":"(?:prompt_snapshot|skill_listing)"/,

  skipsInLists:
    /^\{"type":"(?:api-request|call-started|last-prompt)|^\{[^{]*"attachment":|^\{[^{]*\{"role":"user","content":\[\{"(?:tool_use_id|type":"tool_result)"/,

  // Each record names its parent, and a rewind starts a new branch from an earlier one.
  *fromEnd(records) {
    let parent: string | undefined;
    let aside: TranscriptEvent[] = [];
    for (const record of records) {
      if (record.isSidechain) continue;
      const isOnBranch = parent === undefined || record.uuid === parent;
      if (isOnBranch && record.uuid)
        [parent, aside] = [asText(record.logicalParentUuid ?? record.parentUuid), []];
      for (const event of events(record).reverse()) {
        if (isOnBranch || event.kind !== 'prompt') yield event;
        else aside.push(event);
      }
    }
    // The chain is broken, so nothing says that these were taken back.
    yield* aside;
  },
};

function events(record: Fields): TranscriptEvent[] {
  if (record.isApiErrorMessage) return [{ kind: 'failure', failure: failureNamed(record.error) }];
  switch (record.type) {
    case 'user':
      return record.isMeta || record.isCompactSummary ? [] : userEvents(record);
    case 'assistant':
      return answerEvents(record);
    case 'attachment':
      return attachmentEvents(asFields(record.attachment));
    case 'system':
      return systemEvents(record);
    case 'api-request':
      return [{ kind: 'request' }];
    case 'call-started':
      return [{ kind: 'start', id: asText(record.toolUseId) ?? '' }];
    case 'queue-operation':
      return record.operation === 'enqueue' ? notificationIn(record.content) : [];
    case 'cost-state':
      return [totalsIn(record)];
    case 'custom-title':
      return [{ kind: 'title', text: asText(record.customTitle) ?? '', isByUser: true }];
    case 'ai-title':
      return [{ kind: 'title', text: asText(record.aiTitle) ?? '' }];
    default:
      return [];
  }
}

function userEvents(record: Fields): TranscriptEvent[] {
  const blocks = blocksOf(asFields(record.message).content);
  const results = blocks.flatMap((block) => resultIn(block, record));
  if (results.length > 0) return [...results, ...promptIn([...blocks, ...repliesIn(record, blocks)])];
  const text = asText(blocks[0]?.text) ?? '';
  if (text.startsWith('[Request interrupted')) return [{ kind: 'interrupt' }];
  const causes = [...promptIn(blocks), ...notificationIn(text)];
  const [id, sentMs] = [
    asText(record.promptId ?? record.uuid ?? record.timestamp),
    asNumber(record.sentAtMs),
  ];
  return [
    ...(id && causes.length > 0 ? [{ kind: 'turn', id } as const] : []),
    ...causes,
    ...skillTypedIn(text, asText(record.uuid)),
    ...(sentMs ? [{ kind: 'occasion', name: 'UserPromptSubmit', timeMs: sentMs } as const] : []),
  ];
}

/** Each block of an answer has a record, and each repeats the answer's usage. */
function answerEvents({ message, cwd }: Fields): TranscriptEvent[] {
  const { id, model, content, usage, stop_reason } = asFields(message);
  if (model === '<synthetic>') return [];
  const found: TranscriptEvent[] = [{ kind: 'answer' }];
  if (typeof id === 'string' && usage) {
    const used = asFields(usage);
    const tokens = {
      inputTokens: countOf(used.input_tokens),
      cachedTokens: countOf(used.cache_read_input_tokens),
      cacheWriteTokens: countOf(used.cache_creation_input_tokens),
      outputTokens: countOf(used.output_tokens),
    };
    found.push({ kind: 'usage', id, tokens });
  }
  for (const block of asList(content)) found.push(...callIn(asFields(block), asText(cwd)));
  if (stop_reason === 'end_turn') found.push({ kind: 'stop' });
  return found;
}

function attachmentEvents(attachment: Fields): TranscriptEvent[] {
  if (attachment.type !== 'queued_command') return hookRunIn(attachment);
  // What the user types while the agent works.
  return [...promptIn(blocksOf(attachment.prompt)), ...notificationIn(attachment.prompt)];
}

function systemEvents(record: Fields): TranscriptEvent[] {
  if (record.subtype === 'stop_hook_summary') return stopHooksIn(record);
  if (record.subtype !== 'compact_boundary') return blockedPromptIn(asText(record.content) ?? '');
  const { trigger, durationMs } = asFields(record.compactMetadata);
  return [{ kind: 'compaction', cause: asText(trigger), durationMs: asNumber(durationMs) }];
}

function totalsIn({
  modelUsage,
  totalCostUSD,
  hasUnknownModelCost,
  totalToolDuration,
}: Fields): TranscriptEvent {
  const models = Object.values(asFields(modelUsage)).map(asFields);
  const sum = (name: string): number => models.reduce((total, model) => total + countOf(model[name]), 0);
  return {
    kind: 'totals',
    tokens: {
      inputTokens: sum('inputTokens'),
      cachedTokens: sum('cacheReadInputTokens'),
      cacheWriteTokens: sum('cacheCreationInputTokens'),
      outputTokens: sum('outputTokens'),
    },
    costUsd: hasUnknownModelCost ? undefined : asNumber(totalCostUSD),
    toolsMs: asNumber(totalToolDuration),
  };
}

function blocksOf(content: unknown): Fields[] {
  return typeof content === 'string' ? [{ text: content }] : asList(content).map(asFields);
}
