import { Disk } from '../base/disk';
import type { Envelope, Failure } from '../hosts/envelope';
import { happeningsOf } from '../hosts/transcripts';
import { readBoard } from '../tasks/read';
import { byUrgency, type Task } from '../tasks/task';
import { announce, failureOf } from './failure';
import { filesTouched } from './files';
import { markdownOf } from './markdown';
import { lastOpenSession, recall, remember, standIn } from './memory';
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
    open: event.event === 'SessionEnd' || failure ? undefined : standIn(event),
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

/** For the moment that the user wants it: the session may be in the middle of a turn, or of the cooldown. */
export function catchUpHandoff(project: string): void {
  const event = lastOpenSession(project);
  if (event) storeHandoff(event, handoffText(event));
}

function handoffText(event: Envelope, failure?: Failure): string {
  const { projectPath: project, provider, providerRef, receivedAt } = event;
  const recap = recapOf(happeningsOf(event));
  const { startedAt = receivedAt } = recall(event);
  return markdownOf({
    ...recap,
    host: provider,
    session: providerRef,
    time: receivedAt,
    reason: failure ? FAILURES[failure] : reasonOf(event),
    tasks: tasksOf(project, startedAt),
    files: filesTouched(event, recap.files, startedAt),
  });
}

function hasPrompt(event: Envelope): boolean {
  return recapOf(happeningsOf(event)).prompts.length > 0;
}

function reasonOf({ event, payload: { cause } }: Envelope): string {
  if (event === 'Stop') return 'The agent ended its turn. The session may still be open.';
  if (event === 'PreCompact') return 'It has not stopped: its context was full, or was compacted on request.';
  if (event !== 'SessionEnd') return 'The user asked for a handoff while it was still open.';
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
