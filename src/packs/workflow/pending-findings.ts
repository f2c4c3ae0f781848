// What the workflow has found while no agent was reading. The next one to listen gets it, once.
import { unlinkSync } from 'node:fs';
import { attempt } from '../../platform/errors';
import { readStateJson, removeStateFile, writeStateJson } from '../../platform/state-folder';
import { asFields, asNumber, asText } from '../../platform/unknown';
import { filesIn, workflowPath } from './state';

const MAX_ITEMS = 30;
const MAX_AGE_MS = 3 * 24 * 60 * 60 * 1000;
/** Under the 10,000 characters that a host passes on. */
const MAX_LENGTH = 8000;

export interface PendingFindings {
  readonly text: string;
  /** The only session that it is for. */
  readonly session?: string;
  /** Set for a pause, to the task or hook that failed. */
  readonly pausedOn?: string;
}

export function saveFindings(project: string, news: PendingFindings): void {
  const timeMs = Date.now();
  writeStateJson(project, workflowPath(project, 'news', `${timeMs}-${process.pid}.json`), {
    ...news,
    timeMs,
  });
  const findings = stored(project).filter(({ pausedOn }) => !pausedOn);
  for (const { path } of findings.slice(0, -MAX_ITEMS)) removeStateFile(project, path);
}

/** Someone has taken this task or hook up again, so the agent need not stop for it. */
export function withdrawPause(project: string, subject: string): void {
  for (const { path, pausedOn } of stored(project)) if (pausedOn === subject) removeStateFile(project, path);
}

/** Where not all fits, pauses and the latest findings are kept. */
export function takeFindings(
  project: string,
  session: string | undefined,
): { text: string; hasPause: boolean } {
  const taken = stored(project)
    .filter((news) => !news.session || news.session === session)
    // Of two sessions, only one can remove the file.
    .filter(({ path }) => attempt(() => (unlinkSync(path), true)))
    .filter(({ timeMs }) => Date.now() - timeMs < MAX_AGE_MS)
    .sort((a, b) => Number(Boolean(a.pausedOn)) - Number(Boolean(b.pausedOn)));
  let room = MAX_LENGTH;
  const fitting = taken.reverse().filter(({ text }) => (room -= text.length + 2) >= 0);
  const texts = fitting.reverse().map(({ text }) => text);
  return { text: texts.join('\n\n'), hasPause: fitting.some(({ pausedOn }) => pausedOn) };
}

function stored(project: string): (PendingFindings & { path: string; timeMs: number })[] {
  return filesIn(project, 'news').map((path) => {
    const { text, session, pausedOn, timeMs } = asFields(readStateJson(path));
    return {
      path,
      // A pause is at the end.
      text: (asText(text) ?? '').slice(2 - MAX_LENGTH),
      session: asText(session),
      pausedOn: asText(pausedOn),
      timeMs: asNumber(timeMs) ?? 0,
    };
  });
}
