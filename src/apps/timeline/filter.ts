import type { Call } from '../../sessions/activity/step';
import { isCall, type TurnItem } from '../../sessions/activity/turns';

/** An empty field lets everything through. */
export type Filter = Readonly<Record<'text' | 'tool' | 'status' | 'file' | 'agent', string>>;

export const NO_FILTER: Filter = { text: '', tool: '', status: '', file: '', agent: '' };

export function agentValue({ agentId }: Pick<Call, 'agentId'>): string {
  return agentId === null ? 'main' : `subagent ${agentId}`;
}

export function isFiltering(filter: Filter): boolean {
  return Object.values(filter).some((value) => value.trim() !== '');
}

/** Every word of the text must occur somewhere, in any letter case. Marks answer to the text alone. */
export function matcherOf(filter: Filter): (item: TurnItem) => boolean {
  if (!isFiltering(filter)) return () => true;
  const { text, tool, status, file, agent } = filter;
  const words = text.split(/\s+/).filter(Boolean).map(patternOf);
  const wantsCalls = Boolean(tool || status || file || agent);
  return (item) => {
    if (!isCall(item)) return !wantsCalls && words.every((word) => word.test(item.title));
    return (
      (!tool || item.tool === tool) &&
      (!status || item.status === status) &&
      (!file || item.files.includes(file)) &&
      (!agent || agentValue(item) === agent) &&
      words.every((word) => mentions(item, word))
    );
  };
}

function mentions({ tool, summary, files, agent, task }: Call, word: RegExp): boolean {
  return (
    word.test(summary) ||
    word.test(tool) ||
    files.some((file) => word.test(file)) ||
    word.test(agent ?? '') ||
    word.test(task?.title ?? '')
  );
}

/** macOS may spell a file's accents as marks of their own. */
function patternOf(word: string): RegExp {
  const forms = ['NFC', 'NFD'].map((form) => word.normalize(form).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(forms.join('|'), 'iu');
}
