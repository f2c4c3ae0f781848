import type { Envelope } from '../../../hosts/envelope';
import { sessionOf } from '../../../sessions/store';
import { matchPrompt } from '../matching/match';
import { taskMemory } from './memory';
import { quickBoard, syncedBoard, type TaskFiles } from './store';
import { named, formatReminder } from './wording';

/** The pending task that the prompt seems to ask for, as advice to the agent. Empty, if there is none. */
export async function suggestion(
  { projectPath: project, payload }: Envelope,
  taskFiles: TaskFiles,
): Promise<string> {
  // Before the agent changes anything, so that a task that was started by hand gets all its files.
  const { board, claims } = await syncedBoard(project, taskFiles);
  // A prompt about the task at hand must not be taken for a pending one like it.
  const match = matchPrompt(payload.prompt ?? '', [...board.work('in_progress'), ...board.work('pending')]);
  if (match?.status !== 'pending' || claims.holderOf(match)) return '';
  return `This request seems to be the pending task ${named(match)}. If it is, start the task first with the tackle-tasks skill: start ${match.id}`;
}

/** What the user was told as the last turn ended, less the tasks that they have finished since. The agent gets it once. */
export function takeReminder(event: Envelope, taskFiles: TaskFiles): string {
  const { forAgent, ...memory } = taskMemory.read(sessionOf(event));
  if (!forAgent) return '';
  taskMemory.write(sessionOf(event), memory);
  const active = forAgent.ids.length > 0 ? quickBoard(event.projectPath, taskFiles).work('in_progress') : [];
  return formatReminder(
    active.filter(({ id }) => forAgent.ids.includes(id)),
    forAgent.files,
  );
}
