import { lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Disk } from '../base/disk';
import { attempt } from '../base/errors';
import { destination, isInside, projectRelative } from '../base/paths';
import { gitStatus } from '../changes/git';
import type { Envelope, Failure } from '../hosts/envelope';
import { happeningsOf } from '../hosts/transcripts';
import { readBoard } from '../tasks/read';
import { byUrgency, type Task } from '../tasks/task';
import { announce, failureOf } from './failure';
import { markdownOf } from './markdown';
import { recall, remember } from './memory';
import { recapOf } from './recap';
import { handoffOf, storeHandoff } from './store';

const MAX_PENDING_TASKS = 3;

const FAILURES: Record<Failure, string> = {
  rate_limit: 'It hit a rate limit (429). The work can go on in another host, or once the limit resets.',
  outage:
    "The model's service had an outage (5xx). The work can go on in another host, or once that is over.",
  error: 'A request to the model failed.',
};

/** Writes the session's handoff anew. At the end of a turn, it does so only once the last is `cooldownMinutes` old. */
export function writeHandoff(event: Envelope, { cooldownMinutes = 0 } = {}): void {
  // A subagent's turns and compactions are not the session's.
  if (event.payload.agent) return;
  const before = recall(event);
  const failure = event.event === 'Stop' ? undefined : (failureOf(event) ?? before.failure);
  remember(event, {
    failure,
    ...(event.event === 'Stop' && { turnEndedAt: event.receivedAt }),
    ...(event.event === 'PreCompact' && { isOwedHandoff: true }),
  });
  const last = event.event === 'Stop' && !before.failure ? handoffOf(event) : undefined;
  // One that came before the host had saved the first prompt is worth replacing.
  if (last && !(last.isEmpty && hasPrompt(event)) && Date.now() - last.timeMs < cooldownMinutes * 60_000)
    return;
  storeHandoff(event, handoffText(event, failure));
  if (failure && !before.failure) announce(event, failure);
}

function handoffText(event: Envelope, failure?: Failure): string {
  const { projectPath: project, provider, providerRef, receivedAt } = event;
  const recap = recapOf(happeningsOf(event));
  const { startedAt = receivedAt } = recall(event);
  const root = destination(project);
  const edited = recap.files
    .map((file) => destination(resolve(project, file)))
    .filter((file) => isInside(root, file));
  return markdownOf({
    ...recap,
    host: provider,
    session: providerRef,
    time: receivedAt,
    reason: failure ? FAILURES[failure] : reasonOf(event),
    tasks: tasksOf(project, startedAt),
    files: [
      ...new Set([...edited.map((file) => projectRelative(root, file)), ...changedSince(project, startedAt)]),
    ],
  });
}

function hasPrompt(event: Envelope): boolean {
  return recapOf(happeningsOf(event)).prompts.length > 0;
}

function reasonOf({ event, payload: { cause } }: Envelope): string {
  if (event === 'Stop') return 'The agent ended its turn. The session may still be open.';
  if (event !== 'SessionEnd') return 'It has not stopped: its context was full, or was compacted on request.';
  return cause === 'clear' ? 'The user cleared the conversation.' : 'The session ended.';
}

function tasksOf(project: string, since: string): Task[] {
  const board = readBoard({ project, disk: new Disk() });
  const touched = [...board.work('blocked'), ...board.work('done')].filter(
    ({ updated = '' }) => Date.parse(updated) >= Date.parse(since) - 1000,
  );
  return [
    ...board.work('in_progress'),
    ...touched,
    ...board.work('pending').sort(byUrgency).slice(0, MAX_PENDING_TASKS),
  ];
}

/** The transcript does not say which files a shell command wrote. */
function changedSince(project: string, time: string): string[] {
  const writtenAt = (path: string): number => attempt(() => lstatSync(join(project, path)).mtimeMs) ?? 0;
  return (gitStatus(project)?.dirty ?? []).filter((path) => writtenAt(path) >= Date.parse(time));
}
