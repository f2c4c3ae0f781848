// Messages that the CLI shares name its commands, which someone with only the extension does not have.

export interface Equivalent {
  /** As the palette has it. */
  readonly title: string;
  readonly command: string;
}

const tackle = (name: string, title: string): Equivalent => ({ title, command: `tackle.${name}` });
const HEALTH = tackle('health.focus', 'Focus on Health View');

/** By the first words after `tackle`. */
export const EQUIVALENTS: Readonly<Record<string, Equivalent>> = {
  install: tackle('install', 'Install Components'),
  update: tackle('updateAll', 'Update All'),
  reset: tackle('reset', 'Reset Component'),
  status: HEALTH,
  check: HEALTH,
  audit: tackle('audit', 'Audit Project'),
  'hooks list': HEALTH,
  'hooks mode': tackle('setWorkflowMode', 'Set Workflow Mode'),
  'hooks trace': tackle('traceHooks', 'Trace Hooks'),
  'task add': tackle('addTask', 'Add Task'),
  'task start': tackle('startTask', 'Start Task'),
  'task done': tackle('finishTask', 'Mark Task Done'),
  'task format': tackle('formatTasks', 'Format Task Files'),
};

const MENTION = /`tackle ([^`\n]+)`/g;

/** `text` with the editor's commands in place of the CLI's. */
export function inEditorWords(text: string): string {
  return text.replace(MENTION, (whole, words: string) => {
    const [, equivalent] =
      Object.entries(EQUIVALENTS).find(([start]) => `${words} `.startsWith(`${start} `)) ?? [];
    return equivalent ? nameOf(equivalent) : whole;
  });
}

/** The editor's commands that `text` names, to be made buttons or links. */
export function commandsIn(text: string): (Equivalent & { start: number; end: number })[] {
  return [...new Set(Object.values(EQUIVALENTS))].flatMap((equivalent) =>
    Array.from(text.matchAll(new RegExp(nameOf(equivalent), 'g')), ({ 0: name, index }) => ({
      ...equivalent,
      start: index,
      end: index + name.length,
    })),
  );
}

function nameOf({ title }: Equivalent): string {
  return `"Tackle: ${title}"`;
}
