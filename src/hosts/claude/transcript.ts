import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import type { TranscriptEvent, TranscriptFormat } from '../transcript';
import { exitCodeIn, failureNamed } from './adapter';

const EDIT_TOOL = /^(Edit|MultiEdit|Write|NotebookEdit)$/;
/** What the host writes in the user's place. */
const NOT_TYPED =
  /^(<(local-command-|bash-|task-notification|system-reminder|ide_|teammate-message)|\[Request interrupted)/;
/** These take no instruction. */
const HOUSEKEEPING =
  /^\/(clear|compact|exit|quit|help|status|cost|usage|context|login|logout|hooks|rewind|model|effort|resume|rename|config|theme|permissions|mcp|plugin|add-dir)$/;

const REJECTED_WITH_WORDS = /^The user doesn't want to proceed[^]*?the user said:\s*([^]+)/;

export const claudeTranscript: TranscriptFormat = {
  // Each record names its parent, and a rewind starts a new branch from an earlier one.
  *read(records) {
    let parent: string | undefined;
    let aside: TranscriptEvent[] = [];
    for (const record of records) {
      if (record.isSidechain) continue;
      const isOnBranch = parent === undefined || record.uuid === parent;
      if (isOnBranch && record.uuid)
        [parent, aside] = [asText(record.logicalParentUuid ?? record.parentUuid), []];
      for (const transcriptEvent of happeningsIn(record).reverse()) {
        if (isOnBranch || transcriptEvent.kind !== 'prompt') yield transcriptEvent;
        else aside.push(transcriptEvent);
      }
    }
    // The chain is broken, so nothing says that these were taken back.
    yield* aside;
  },
};

function happeningsIn(record: Fields): TranscriptEvent[] {
  if (record.isMeta || record.isCompactSummary) return [];
  if (record.isApiErrorMessage) return [{ kind: 'failure', failure: failureNamed(record.error) }];
  const attachment = asFields(record.attachment);
  // What the user types while the agent works.
  if (attachment.type === 'queued_command') return promptIn(blocksOf(attachment.prompt));
  const { content, model } = asFields(record.message);
  const blocks = blocksOf(content);
  if (record.type === 'user')
    return [...blocks.flatMap(endingIn), ...promptIn([...blocks, ...repliesIn(record, blocks)])];
  return record.type === 'assistant' && model !== '<synthetic>'
    ? [{ kind: 'answer' }, ...blocks.flatMap(callIn)]
    : [];
}

/** What the user has said in answer to the agent's question, or on rejecting a call. */
function repliesIn({ toolUseResult }: Fields, [{ is_error, content } = {}]: readonly Fields[]): Fields[] {
  const answers = Object.entries(asFields(asFields(toolUseResult).answers));
  return [
    ...answers.map(([question, answer]) => ({ text: `${question} ${asText(answer) ?? ''}` })),
    { text: is_error && REJECTED_WITH_WORDS.exec(asText(content) ?? '')?.[1] },
  ];
}

function blocksOf(content: unknown): Fields[] {
  return typeof content === 'string' ? [{ text: content }] : asList(content).map(asFields);
}

function promptIn(blocks: readonly Fields[]): TranscriptEvent[] {
  const typed = blocks
    .flatMap(({ text }) => asText(text) ?? [])
    .filter((text) => !NOT_TYPED.test(text))
    .join('\n');
  const text = typed.startsWith('<command-') ? slashCommandIn(typed) : typed;
  return text ? [{ kind: 'prompt', text }] : [];
}

function slashCommandIn(markup: string): string {
  const [name = '', args = ''] = ['name', 'args'].map(
    (part) => new RegExp(`<command-${part}>([^]*)</command-${part}>`).exec(markup)?.[1],
  );
  return HOUSEKEEPING.test(name) ? '' : `${name} ${args}`.trim();
}

function callIn({ type, id, name, input }: Fields): TranscriptEvent[] {
  if (type !== 'tool_use' || typeof id !== 'string') return [];
  const { command, file_path, notebook_path } = asFields(input);
  const file = EDIT_TOOL.test(asText(name) ?? '') && asText(file_path ?? notebook_path);
  if (file) return [{ kind: 'edit', id, files: [file] }];
  return name === 'Bash' && typeof command === 'string' ? [{ kind: 'command', id, command }] : [];
}

function endingIn({ tool_use_id: id, is_error, content }: Fields): TranscriptEvent[] {
  if (typeof id !== 'string') return [];
  const exitCode = is_error ? exitCodeIn(asText(content)) : undefined;
  // An error without an exit code is a call that was denied or interrupted.
  return [{ kind: 'ending', id, exitCode, outcome: !is_error ? 'ok' : exitCode ? 'failed' : 'unfinished' }];
}
