import type { JSX } from 'preact';
import type { SessionInfo } from '../activity/step';
import { tellEditor } from './editor';
import type { State } from './state';

const LATEST = '';
const dayAndTime = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

export function Header({ sessions, session, isPinned, steps }: State): JSX.Element {
  const totals = (['running', 'failed', 'unfinished'] as const)
    .map((status) => ({ status, amount: steps.filter((step) => step.status === status).length }))
    .filter(({ amount }) => amount > 0);
  return (
    <header>
      <select
        aria-label="Session"
        value={isPinned ? session?.key : LATEST}
        onChange={({ currentTarget }) => tellEditor({ type: 'pick', key: currentTarget.value || undefined })}
      >
        <option value={LATEST}>Latest session{session && !isPinned ? ` · ${nameOf(session)}` : ''}</option>
        {sessions.map((each) => (
          <option key={each.key} value={each.key}>
            {dayAndTime.format(each.lastActiveMs)} · {nameOf(each)}
          </option>
        ))}
      </select>
      <p class="totals">
        <span>{steps.length === 1 ? '1 call' : `${steps.length} calls`}</span>
        {totals.map(({ status, amount }) => (
          <span key={status} class={status}>
            {amount} {status}
          </span>
        ))}
      </p>
    </header>
  );
}

function nameOf({ host, session }: SessionInfo): string {
  return `${host} ${session.slice(0, 8)}`;
}
