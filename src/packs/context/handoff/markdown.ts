import { redact, redactedLine, redactTokens } from '../../../platform/secrets/redact';
import { clip, oneLine } from '../../../platform/text';
import { outlineCommand } from '../../../sessions/activity/command-outline';
import { formatStatus, type Task } from '../../tasks/task';
import { firstThatFit, instructionsIn } from './instructions';
import type { FailedCommand } from './recap';

// With the instructions, a handoff takes under 8,000 of the 10,000 characters that a host passes on.
const ROOM_FOR_TASKS = 600;
const ROOM_FOR_FILES = 900;
const ROOM_FOR_COMMANDS = 700;
const MAX_ITEM = 160;

const NO_GOAL = 'No prompt is on record.';

export interface HandoffContent {
  readonly host: string;
  readonly session: string;
  readonly time: string;
  readonly reason: string;
  readonly prompts: readonly string[];
  readonly tasks: readonly Task[];
  readonly files: readonly string[];
  readonly failedCommands: readonly FailedCommand[];
  /** Where the commands ran. */
  readonly cwd: string;
}

export function markdownOf({
  host,
  session,
  time,
  reason,
  prompts,
  tasks,
  files,
  failedCommands,
  cwd,
}: HandoffContent): string {
  const { goal, rules, latest } = instructionsIn(prompts);
  const sections = {
    Goal: goal ? quoted(goal) : NO_GOAL,
    ...(rules.length > 0 && { 'Earlier instructions': rules.map(quoted).join('\n\n') }),
    'Latest instructions': latest.map(quoted).join('\n\n') || 'None besides the goal.',
    Tasks: list(tasks.map(taskLine), ROOM_FOR_TASKS),
    'Files touched': list(
      files.map((file) => code(redactTokens(file))),
      ROOM_FOR_FILES,
    ),
    'Commands that failed': list(
      [...new Set(failedCommands.map((each) => commandLine(each, cwd)))],
      ROOM_FOR_COMMANDS,
    ),
    'Why the session stopped': reason,
  };
  return [
    `# Handoff\n\nFrom the ${host} session ${code(session)}, at ${time}.\n`,
    ...Object.entries(sections).map(([title, body]) => `## ${title}\n\n${body}\n`),
  ].join('\n');
}

/** A handoff's goal, on one line. Empty for a session in which nothing was asked. */
export function goalIn(markdown: string): string {
  return oneLine(/^## Goal\n\n((?:>.*\n)+)/m.exec(markdown)?.[1]?.replace(/^>/gm, '') ?? '');
}

export function timeIn(markdown: string): number | undefined {
  return Date.parse(/^From the .*, at (\S+)\.$/m.exec(markdown)?.[1] ?? '') || undefined;
}

function taskLine({ id, title, status }: Task): string {
  return `${code(id)} (${formatStatus(status)}) ${redactedLine(title, MAX_ITEM)}`;
}

function commandLine({ command, exitCode, passedLater }: FailedCommand, cwd: string): string {
  const facts = [exitCode && `exit ${exitCode}`, passedLater && 'passed later'].filter(Boolean).join(', ');
  return code(redact(outlineCommand(command, cwd))) + (facts && ` (${facts})`);
}

function list(items: readonly string[], room: number): string {
  const shown = firstThatFit(items, room);
  const rest = items.length > shown.length ? [`and ${items.length - shown.length} more`] : [];
  return [...shown, ...rest].map((item) => `- ${item}`).join('\n') || 'None.';
}

/** A prompt's own headings must not pass for the handoff's. */
function quoted(text: string): string {
  return text
    .split('\n')
    .map((line) => `> ${oneLine(line)}`)
    .join('\n');
}

function code(text: string): string {
  const line = clip(oneLine(text), MAX_ITEM);
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, space] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + space + line + space + fence;
}
