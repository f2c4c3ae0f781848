import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../platform/errors';
import { CONFIG_FILE, NOTES_FILES } from '../../../platform/layout';
import { leavesProject } from '../../../platform/paths';
import { clip, count } from '../../../platform/text';
import type { WorkingTree } from '../../../platform/git/working-tree';
import type { Envelope } from '../../../hosts/envelope';
import { sessionOf } from '../../../sessions/store';
import { cachedReads } from '../file-cache';
import { byUrgency, type Task } from '../task';
import { isTrackingStale } from '../tracking';
import { taskMemory } from './memory';
import { quickBoard, type TaskFiles } from './store';
import { firstOf, named } from './wording';

// At their longest, all parts together take under 8,000 of the 10,000 characters that a host passes on.
const MAX_IN_PROGRESS = 8;
const MAX_PENDING = 8;
const MAX_PREFERENCES = 1000;
const MAX_NOTES = 2500;

/** What the agent should know as a session starts or goes on. Empty, if there is nothing. */
export async function briefing(event: Envelope, taskFiles: TaskFiles, tree: WorkingTree): Promise<string> {
  const { projectPath: project, payload, receivedAt } = event;
  const board = quickBoard(project, taskFiles);
  // The agent gets its briefing even where no state can be written.
  if (payload.cause !== 'compact')
    attempt(() =>
      taskMemory.update(sessionOf(event), { start: { snapshot: tree.snapshot(), time: receivedAt } }),
    );
  if (isTrackingStale(project, board)) await taskFiles.syncTasks(project, tree);

  const [active, pending] = [
    board.work('in_progress').sort(byUrgency),
    board.work('pending').sort(byUrgency),
  ];
  const [preferences = []] = cachedReads(
    { project, cacheName: 'preferences' },
    project,
    [CONFIG_FILE],
    (path) => taskFiles.readPreferences(path),
  );
  const line = (task: Task): string => `${named(task)} (${task.type}, ${task.priority})`;
  return [
    section('Tasks in progress', firstOf(active, MAX_IN_PROGRESS, line)),
    section('The most urgent pending tasks', firstOf(pending, MAX_PENDING, line)),
    active.length + pending.length > 0 &&
      'The tackle-tasks skill shows, starts and finishes tasks. Keep them up to date as you work.',
    board.badFiles.length > 0 &&
      `${count(board.badFiles.length, 'task file')} could not be read; \`tackle check\` says why.`,
    preferences
      ? clip(section('How the user wants you to answer', preferences), MAX_PREFERENCES)
      : `${CONFIG_FILE} does not parse, so the user's preferences are unknown; \`tackle check\` says why.`,
    notesOf(project, taskFiles),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? [`${title}:`, ...lines].join('\n- ') : '';
}

function notesOf(project: string, taskFiles: TaskFiles): string {
  const name = NOTES_FILES.find((each) => existsSync(join(project, each)));
  // A clone's link must not hand the model a file from elsewhere.
  if (!name || leavesProject(project, join(project, name))) return '';
  const [notes = ''] = cachedReads({ project, cacheName: 'notes' }, project, [name], (path) =>
    taskFiles.readNotes(path, MAX_NOTES + 1),
  );
  const rest = notes.length > MAX_NOTES ? `\n(The rest is in ${name}.)` : '';
  return notes && `The project's notes, from ${name}:\n${clip(notes, MAX_NOTES)}${rest}`;
}
