import {
  formatHookOutcome,
  formatOutcome,
  type Call,
  type HookRef,
  type HookRun,
} from '../../sessions/activity/step';
import { isCall, type TurnItem } from '../../sessions/activity/turns';
import { isHookRow, type HookRow } from './hook-rows';

/** An empty field lets everything through. */
export type Filter = Readonly<Record<'text' | 'tool' | 'status' | 'file' | 'agent', string>>;

export type Matcher = (item: TurnItem | HookRow) => boolean;

export const NO_FILTER: Filter = { text: '', tool: '', status: '', file: '', agent: '' };

export function agentValue({ agentId }: Pick<Call, 'agentId'>): string {
  return agentId === null ? 'main' : `subagent ${agentId}`;
}

export function isFiltering(filter: Filter): boolean {
  return Object.values(filter).some((value) => value.trim() !== '');
}

/** Every word of the text must occur somewhere, in any letter case. Marks and a turn's own hooks answer to the text alone. */
export function matcherOf(filter: Filter): Matcher | undefined {
  if (!isFiltering(filter)) return undefined;
  const { text, tool, status, file, agent } = filter;
  const words = (text.match(/\bexit\s+\d+(?!\S)|\S+/gi) ?? []).map(patternOf);
  const wantsCalls = Boolean(tool || status || file || agent);
  return (item) => {
    if (isHookRow(item))
      return !wantsCalls && words.every((word) => item.refs.some((hook) => names(hook, word)));
    if (!isCall(item)) return !wantsCalls && words.every((word) => word.test(item.title));
    return (
      (!tool || item.tool === tool) &&
      (!status || item.status === status) &&
      (!file || item.files.includes(file) || item.written?.includes(file) === true) &&
      (!agent || agentValue(item) === agent) &&
      words.every((word) => mentions(item, word))
    );
  };
}

function mentions(call: Call, word: RegExp): boolean {
  const { tool, summary, files, written = [], agent, task, hooks = [], unaccounted } = call;
  return (
    word.test(summary) ||
    word.test(tool) ||
    word.test(formatOutcome(call)) ||
    files.some((file) => word.test(file)) ||
    written.some((file) => word.test(file)) ||
    hooks.some((hook) => names(hook, word)) ||
    unaccounted?.hooks.some((hook) => names(hook, word)) === true ||
    word.test(agent ?? '') ||
    word.test(task?.title ?? '')
  );
}

function names(hook: HookRef | HookRun, word: RegExp): boolean {
  return word.test(`${hook.name} ${hook.event} ${'outcome' in hook ? formatHookOutcome(hook) : ''}`);
}

/** `exit 1` is one word, which is not in `exit 127`. macOS may spell a file's accents as marks of their own. */
function patternOf(word: string): RegExp {
  if (/\s/.test(word)) return new RegExp(`${word.replace(/\s+/, ' ')}\\b`, 'i');
  const forms = ['NFC', 'NFD'].map((form) => word.normalize(form).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(forms.join('|'), 'iu');
}
