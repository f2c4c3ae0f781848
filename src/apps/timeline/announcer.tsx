import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isHostFailure } from '../../sessions/activity/mark';
import { formatOutcome } from '../../sessions/activity/step';
import { isCall } from '../../sessions/activity/turns';
import { isFiltering } from './filter';
import type { Digest } from './hooks/use-model';
import { useLagging } from './hooks/use-timers';
import type { PartProps } from './props';
import { callsIn } from './rows';
import { counted, titleOf } from './words';

const QUIET_MS = 5000;
const TYPING_PAUSE_MS = 700;

/** Tells a screen reader what a filter found, and of new trouble. Calls that go well pass in silence. */
export function Announcer({ view: { filter, rows }, digest }: PartProps): JSX.Element {
  const [found, setFound] = useState('');
  useEffect(() => {
    const words = isFiltering(filter) ? `${counted(callsIn(rows), 'call')} found` : '';
    const timer = setTimeout(() => setFound(words), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [filter]);

  const [trouble, setTrouble] = useState('');
  const before = useRef(digest);
  useEffect(() => {
    // What had gone wrong before the page opened is not news.
    const news = before.current.turns.length > 0 && troubleSince(before.current, digest);
    before.current = digest;
    if (news) setTrouble(news);
  }, [digest]);

  return (
    <div class="unseen">
      <p role="status">{found}</p>
      <p role="status">{useLagging(trouble, '', QUIET_MS)}</p>
    </div>
  );
}

function troubleSince(
  before: Digest,
  { summary: { failures }, repeatCounts, turns }: Digest,
): string | undefined {
  const last = turns.at(-1)?.items.at(-1);
  if (last && !isCall(last) && isHostFailure(last) && last.key !== before.turns.at(-1)?.items.at(-1)?.key)
    return `Turn ${turns.length}: ${last.title}`;
  const failure = failures.at(-1);
  if (!failure || failures.length <= before.summary.failures.length) return undefined;
  const repeats = repeatCounts.get(failure.key);
  return `${titleOf(failure)} ${formatOutcome(failure)}${repeats ? `, ${repeats} times in a row` : ''}. ${counted(failures.length, 'failure')} in all.`;
}
