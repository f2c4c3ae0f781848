import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Envelope } from '../../../hosts/envelope';
import { attempt } from '../../../platform/errors';
import { CONFIG_FILE, NOTES_FILES } from '../../../platform/layout';
import { leavesProject } from '../../../platform/paths';
import { clip, count } from '../../../platform/text';
import { keyOf, sessionOf } from '../../../sessions/store';
import { describeOwner } from '../describe';
import { cachedReads } from '../file-cache';
import { freeTasks } from '../next';
import { byUrgency, type Task } from '../task';
import { taskMemory } from './memory';
import { syncedBoard, type TaskFiles } from './store';
import { firstOf, named } from './wording';

// At their longest, all parts together take under 8,000 of the 10,000 characters that a host passes on.
const MAX_IN_PROGRESS = 8;
const MAX_TAKEN = 4;
const MAX_PENDING = 8;
const MAX_PREFERENCES = 1000;
const MAX_NOTES = 2500;

/** What the agent should know as a session starts or goes on. Empty, if there is nothing. */
export async function briefing(event: Envelope, taskFiles: TaskFiles): Promise<string> {
  const { projectPath: project, payload, receivedAt } = event;
  const { board, claims } = await syncedBoard(project, taskFiles);
  // The agent gets its briefing even where no state can be written.
  if (payload.cause !== 'compact' && board.tasks.length > 0)
    attempt(() => taskMemory.update(sessionOf(event), { start: { time: receivedAt } }));

  const isTaken = (task: Task): boolean => claims.rivalOf(task, { owner: keyOf(event) }) !== undefined;
  const started = board.work('in_progress').sort(byUrgency);
  const [active, taken] = [started.filter((task) => !isTaken(task)), started.filter(isTaken)];
  const pending = freeTasks(board, claims);
  const [preferences = []] = cachedReads(
    { project, cacheName: 'preferences' },
    project,
    [CONFIG_FILE],
    (path) => taskFiles.readPreferences(path),
  );
  const line = (task: Task): string => `${named(task)} (${task.type}, ${task.priority})`;
  const takenLine = (task: Task): string => `${named(task)} (${describeOwner(task, claims) ?? ''})`;
  return [
    section('Tasks in progress', firstOf(active, MAX_IN_PROGRESS, line)),
    section('Tasks that others have, and are not for you to start', firstOf(taken, MAX_TAKEN, takenLine)),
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
