import type { JSX } from 'preact';
import { hostTitle } from '../../hosts/registry';
import type { Session } from '../../sessions/activity/step';
import { tellEditor } from './editor';
import { Icon } from './parts';
import { dayAndTime, phrase } from './words';

/** Names the session, and opens the editor's list of them. */
export function Picker({ session, isPinned }: { session: Session; isPinned: boolean }): JSX.Element {
  const { host, place, lastActiveMs } = session;
  const facts = phrase([hostTitle(host), place, dayAndTime.format(lastActiveMs)], ' · ');
  return (
    <button
      class="picker"
      aria-haspopup="dialog"
      aria-label={`${isPinned ? 'Session' : 'Latest session'}: ${nameOf(session)}, ${facts}`}
      title={`${nameOf(session)}\n${isPinned ? 'This session stays.' : 'A new session will take its place.'} Click to pick another.`}
      onClick={() => tellEditor({ type: 'chooseSession' })}
    >
      <Icon name={isPinned ? 'pinned' : 'pulse'} />
      <strong>{nameOf(session)}</strong>
      <span>{facts}</span>
      <Icon name="chevron-down" />
    </button>
  );
}

/** Offers a session that would have taken the place of `shown`, had that not been pinned. */
export function NewerSession({ newer, shown }: { newer: Session; shown: Session }): JSX.Element {
  const id = newer.project === shown.project ? undefined : newer.id;
  return (
    <button class="newer" onClick={() => tellEditor({ type: 'pick', id })}>
      <Icon name="pulse" />
      <span>A newer session: {nameOf(newer)}</span>
      <span class="action">Show it</span>
    </button>
  );
}

function nameOf({ overview, session }: Session): string {
  return overview?.title ?? `Session ${session.slice(0, 8)}`;
}
