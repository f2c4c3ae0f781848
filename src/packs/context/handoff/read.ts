// The one way to read a handoff. Hooks skip some turns and may be killed, so the file alone is not to be believed.
import { isDryRun } from '../../../platform/dry-run';
import { attempt, Refusal } from '../../../platform/errors';
import { clip } from '../../../platform/text';
import { keyOf } from '../../../sessions/store';
import { composeHandoff, type HandoffLimits } from './compose';
import { isFailure } from './failure';
import { goalIn, timeIn } from './markdown';
import { knownSessions, type SessionRef } from './memory';
import { lastActiveMs, progressOf, STATUSES, type SessionStatus } from './status';
import { handoffPath, stampOf, storedHandoff, storedKeys, storeHandoff } from './store';

const MAX_TITLE = 80;

export const NO_HANDOFF =
  'There is no handoff yet. The context pack keeps one for each session: `tackle install` adds it.';

/** A session that may have a handoff. */
export interface HandoffSource {
  readonly key: string;
  readonly host: string;
  readonly session: string;
  readonly path: string;
  /** When it was last active. */
  readonly timeMs: number;
  /** Unset where only the file is left. */
  readonly known?: SessionRef;
}

export interface Handoff extends HandoffSource {
  readonly text: string;
  readonly goal: string;
  readonly status: SessionStatus;
  /** What is behind the session: the file if it could not be written, or the text too if it could not be made. */
  readonly outdated?: 'file' | 'text';
}

/** The last active first. It reads no transcript. */
export function handoffSources(project: string): HandoffSource[] {
  const sessions = new Map(knownSessions(project).map((each) => [keyOf(each.last), each]));
  return [...new Set([...sessions.keys(), ...storedKeys(project)])]
    .map((key) => {
      const known = sessions.get(key);
      const stored = known ? undefined : storedHandoff(project, key);
      const timeMs = known ? lastActiveMs(known) : (timeIn(stored?.text ?? '') ?? stored?.writtenMs ?? 0);
      const [host = '', ...id] = key.split('-');
      return { key, host, session: id.join('-'), path: handoffPath(project, key), timeMs, known };
    })
    .sort((a, b) => b.timeMs - a.timeMs);
}

/** The handoff, made anew if more has happened in its session since it was written. */
export function readHandoff(
  project: string,
  source: HandoffSource,
  limits: HandoffLimits = {},
): Handoff | undefined {
  const { key, known } = source;
  const stored = storedHandoff(project, key);
  const asStored = stored && describe(source, stored.text);
  if (!known) return asStored;
  const progress = progressOf(known);
  if (stored?.stamp === stampOf(progress)) return asStored;
  // Hosts delete old transcripts, and a session that has only started has nothing to hand over.
  if (!progress.latest && (asStored?.goal || known.last.event === 'SessionStart')) return asStored;
  const text = attempt(() => composeHandoff(known, progress, limits));
  if (!text) return { ...describe(source, stored?.text ?? ''), outdated: 'text' };
  if (limits.isTrusted !== false) attempt(() => storeHandoff(project, key, text, progress));
  const isSaved = isDryRun() || storedHandoff(project, key)?.stamp === stampOf(progress);
  return { ...describe(source, text), ...(!isSaved && { outdated: 'file' }) };
}

export function handoffOf(project: string, key: string, limits?: HandoffLimits): Handoff | undefined {
  const source = handoffSources(project).find((each) => each.key === key);
  return source && readHandoff(project, source, limits);
}

/** The last active first, each read as it is asked for. Sessions in which nothing was asked count only if there is no other. */
export function* handoffs(
  project: string,
  limits?: HandoffLimits,
  sources = handoffSources(project),
): Generator<Handoff, undefined> {
  let empty: Handoff | undefined;
  let isAlone = true;
  for (const source of sources) {
    const handoff = readHandoff(project, source, limits);
    if (handoff && (handoff.goal || isFailure(handoff.status) || handoff.outdated === 'text')) {
      isAlone = false;
      yield handoff;
    } else empty ??= handoff;
  }
  if (empty && isAlone) yield empty;
}

/** For a user, who must not be shown an old text as if it were current. */
export function requireCurrent(handoff: Handoff | undefined): Handoff {
  if (!handoff) throw new Refusal(NO_HANDOFF);
  if (handoff.outdated === 'text')
    throw new Refusal(`The handoff of the session ${handoff.session} could not be brought up to date.`);
  return handoff;
}

/** What a list calls the session. */
export function titleOf({ goal }: Handoff): string {
  return clip(goal, MAX_TITLE) || 'No prompt on record';
}

function describe(source: HandoffSource, text: string): Handoff {
  const status = (Object.keys(STATUSES) as SessionStatus[]).find((each) =>
    text.includes(`\n${STATUSES[each].reason}\n`),
  );
  return { ...source, text, goal: goalIn(text), status: status ?? 'open' };
}
