import { asFields, asText, type Fields } from '../../../platform/unknown';
import type { TranscriptEvent } from '../../transcript';

/** What the host writes in the user's place. */
const NOT_TYPED =
  /^(<(local-command-|bash-|task-notification|system-reminder|ide_|teammate-message)|\[Request interrupted)/;
/** These take no instruction. */
const HOUSEKEEPING =
  /^\/(clear|compact|exit|quit|help|status|cost|usage|context|login|logout|hooks|rewind|model|effort|resume|rename|config|theme|permissions|mcp|plugin|add-dir)$/;
const REJECTED_WITH_WORDS = /^The user doesn't want to proceed[^]*?the user said:\s*([^]+)/;

export function promptIn(blocks: readonly Fields[]): TranscriptEvent[] {
  const typed = blocks
    .flatMap(({ text }) => asText(text) ?? [])
    .filter((text) => !NOT_TYPED.test(text))
    .join('\n');
  const text = typed.startsWith('<command-') ? slashCommandIn(typed) : typed;
  return text ? [{ kind: 'prompt', text }] : [];
}

/** What the user has said in answer to the agent's question, or on rejecting a call. */
export function repliesIn(
  { toolUseResult }: Fields,
  [{ is_error, content } = {}]: readonly Fields[],
): Fields[] {
  const answers = Object.entries(asFields(asFields(toolUseResult).answers));
  return [
    ...answers.map(([question, answer]) => ({ text: `${question} ${asText(answer) ?? ''}` })),
    { text: is_error && REJECTED_WITH_WORDS.exec(asText(content) ?? '')?.[1] },
  ];
}

export function skillTypedIn(text: string, id?: string): TranscriptEvent[] {
  const name = /^(?:<command-message>.*?<command-name>)?\/([^\s<]+)/s.exec(text.slice(0, 1000))?.[1];
  return name ? [{ kind: 'skill', name, id }] : [];
}

function slashCommandIn(markup: string): string {
  const [name = '', args = ''] = ['name', 'args'].map(
    (part) => new RegExp(`<command-${part}>([^]*)</command-${part}>`).exec(markup)?.[1],
  );
  return HOUSEKEEPING.test(name) ? '' : `${name} ${args}`.trim();
}
