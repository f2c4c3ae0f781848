import type { JSX } from 'preact';
import type { Session } from '../../sessions/activity/step';
import { hostTitle } from '../../hosts/registry';
import { tellEditor } from './editor';
import type { PageState } from './state';
import { dayAndTime } from './words';

const LATEST = '';

export function Picker({ sessions, session, isPinned }: PageState): JSX.Element {
  return (
    <select
      class="picker"
      aria-label="Session"
      value={isPinned ? session?.id : LATEST}
      onChange={({ currentTarget }) => tellEditor({ type: 'pick', id: currentTarget.value || undefined })}
    >
      <option value={LATEST}>Latest session{session && !isPinned ? ` · ${nameOf(session)}` : ''}</option>
      {sessions.map((each) => (
        <option key={each.id} value={each.id}>
          {dayAndTime.format(each.lastActiveMs)} · {nameOf(each)}
        </option>
      ))}
    </select>
  );
}

function nameOf({ host, place, session }: Session): string {
  return [hostTitle(host), place, session.slice(0, 8)].filter(Boolean).join(' · ');
}
