import { asFields, asList, asText, type Fields } from '../../base/unknown';
import type { Happening, TranscriptFormat } from '../transcript';
import { exitCodeIn, failureNamed } from './adapter';

const EDIT_TOOL = /^(Edit|MultiEdit|Write|NotebookEdit)$/;
/** What the host writes in the user's place. */
const NOT_TYPED =
  /^(<(local-command-|bash-|task-notification|system-reminder|ide_|teammate-message)|\[Request interrupted)/;
/** These take no instruction. */
const HOUSEKEEPING =
  /^\/(clear|compact|model|effort|resume|rename|config|theme|permissions|mcp|plugin|add-dir)$/;

export const claudeTranscript: TranscriptFormat = {
  read(record) {
    if (record.isSidechain || record.isMeta || record.isCompactSummary) return [];
    if (record.isApiErrorMessage) return [{ kind: 'failure', failure: failureNamed(record.error) }];
    const attachment = asFields(record.attachment);
    // What the user types while the agent works.
    if (attachment.type === 'queued_command') return promptIn(blocksOf(attachment.prompt));
    const { content, model } = asFields(record.message);
    const blocks = blocksOf(content);
    if (record.type === 'user') return [...blocks.flatMap(endingIn), ...promptIn(blocks)];
    return record.type === 'assistant' && model !== '<synthetic>'
      ? [{ kind: 'answer' }, ...blocks.flatMap(callIn)]
      : [];
  },
};

function blocksOf(content: unknown): Fields[] {
  return typeof content === 'string' ? [{ text: content }] : asList(content).map(asFields);
}

function promptIn(blocks: readonly Fields[]): Happening[] {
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
  return HOUSEKEEPING.test(name) || !args ? '' : `${name} ${args}`;
}

function callIn({ type, id, name, input }: Fields): Happening[] {
  if (type !== 'tool_use' || typeof id !== 'string') return [];
  const { command, file_path, notebook_path } = asFields(input);
  const file = EDIT_TOOL.test(asText(name) ?? '') && asText(file_path ?? notebook_path);
  if (file) return [{ kind: 'edit', id, files: [file] }];
  return name === 'Bash' && typeof command === 'string' ? [{ kind: 'command', id, command }] : [];
}

function endingIn({ tool_use_id: id, is_error, content }: Fields): Happening[] {
  if (typeof id !== 'string') return [];
  const exitCode = is_error ? exitCodeIn(asText(content)) : undefined;
  // An error without an exit code is a call that was denied or interrupted.
  return [{ kind: 'ending', id, exitCode, outcome: !is_error ? 'ok' : exitCode ? 'failed' : 'unfinished' }];
}
