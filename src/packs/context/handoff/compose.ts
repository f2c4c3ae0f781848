import { transcriptEventsOf } from '../../../hosts/transcripts';
import type { Board } from '../../tasks/board';
import { Claims } from '../../tasks/claims';
import { currentBoard } from '../../tasks/read';
import { byUrgency, type Task } from '../../tasks/task';
import { filesTouched, filesWritten } from './files';
import { markdownOf } from './markdown';
import type { SessionRef } from './memory';
import { recapOf } from './recap';
import { lastActiveMs, STATUSES, type Progress } from './status';

const MAX_PENDING_TASKS = 3;
/** Tasks and some file systems keep times to the second. */
const ROUNDING_MS = 1000;

export interface HandoffLimits {
  /** In an untrusted folder nothing is written, and git, which may run the folder's own filters, is not started. */
  readonly isTrusted?: boolean;
  /** Work that is not done by this time throws. */
  readonly deadlineMs?: number;
  /** The tasks, where the caller may have read them already. */
  readonly board?: () => Board;
}

export function composeHandoff(
  session: SessionRef,
  { status, latest }: Progress,
  { isTrusted = true, deadlineMs = Infinity, board }: HandoffLimits = {},
): string {
  const { last, startedAt = last.receivedAt } = session;
  const checkTime = (): void => {
    if (Date.now() >= deadlineMs) throw new Error('The handoff was not ready in time.');
  };
  const endMs = Math.max(lastActiveMs(session), latest?.timeMs ?? 0);
  // What has changed since the session was last active is someone else's work.
  const [fromMs, toMs] = [Date.parse(startedAt), endMs + ROUNDING_MS];
  const recap = recapOf(transcriptEventsOf(last, checkTime));
  const written = isTrusted ? filesWritten(last, { fromMs, toMs, deadlineMs }) : [];
  checkTime();
  return markdownOf({
    ...recap,
    cwd: last.payload.cwd,
    host: last.provider,
    session: last.providerRef,
    time: new Date(endMs).toISOString(),
    reason: STATUSES[status].reason,
    tasks: tasksOf(last.projectPath, board?.() ?? currentBoard(last.projectPath), fromMs - ROUNDING_MS, toMs),
    files: filesTouched(last.projectPath, [...recap.files, ...written]),
  });
}

function tasksOf(project: string, board: Board, fromMs: number, toMs: number): Task[] {
  const claims = new Claims(project);
  const touched = [...board.work('blocked'), ...board.work('done')].filter((task) => {
    const endedMs = claims.of(task)?.sinceMs ?? Date.parse(task.completed ?? '');
    return endedMs >= fromMs && endedMs <= toMs;
  });
  return [
    ...board.work('in_progress'),
    ...touched,
    ...board.work('pending').sort(byUrgency).slice(0, MAX_PENDING_TASKS),
  ];
}
