import type { JSX } from 'preact';
import type { Mark } from '../../../sessions/activity/mark';
import { isCall } from '../../../sessions/activity/turns';
import { isHookRow } from '../hook-rows';
import { useAnswer } from '../hooks/use-answer';
import { Icon, MARK_ICONS, toneOf, ToolButton } from '../parts';
import type { PaneProps } from '../props';
import { isGroup, type Group, type TimelineRow } from '../rows';
import { formatSpokenDuration, fineClock, phrase } from '../words';
import { Facts, Text, type Fact } from './blocks';
import { TimeSpent, TokensUsed } from './figures';
import { HookRuns } from './hook-runs';
import { StepDetails } from './step-details';

export function Details({ view: { rows, selected }, digest, setPane }: PaneProps): JSX.Element {
  const row = subjectAt(rows, selected);
  if (!row) return <p class="quiet">Select a row to see its input, output and hooks.</p>;
  const task = !isGroup(row) && row.task;
  const facts: Fact[] = [
    ['Started', `${new Date(row.startMs).toLocaleDateString()} ${fineClock.format(row.startMs)}`],
    ['Duration', formatSpokenDuration(row.durationMs)],
    ['Task', task && `${task.title} (${task.id})`],
  ];
  return (
    <div key={row.key} class="column">
      {isGroup(row) ? (
        <GroupDetails group={row} facts={facts} digest={digest} setPane={setPane} />
      ) : isCall(row) ? (
        <StepDetails call={row} digest={digest} facts={facts} />
      ) : (
        <MarkDetails mark={row} facts={facts} />
      )}
    </div>
  );
}

/** A hook is told of with its call, or its turn. */
function subjectAt(
  rows: readonly TimelineRow[],
  index: number,
): Exclude<TimelineRow, { refs: unknown }> | undefined {
  const row = rows[index];
  if (!row || !isHookRow(row)) return row;
  return row.call ?? rows.findLast((each, at): each is Group => at < index && isGroup(each) && !each.isLane);
}

function GroupDetails({
  group,
  facts,
  digest,
  setPane,
}: Pick<PaneProps, 'digest' | 'setPane'> & { group: Group; facts: Fact[] }): JSX.Element {
  const { name, isLane, calls, totals } = group;
  const turn = totals && 'hooks' in totals ? totals : undefined;
  return (
    <>
      <h2 class="title">
        <Icon name={isLane ? 'hubot' : 'comment'} /> {name}
      </h2>
      {turn && <Prompt turn={turn.id} />}
      {turn && (
        <p class="actions">
          <ToolButton
            icon="diff-multiple"
            label="Show changes"
            hasText
            onClick={() => setPane({ name: 'Changes', turn: group })}
          />
        </p>
      )}
      {totals && <TimeSpent time={totals.time} />}
      {totals && <TokensUsed usage={totals.usage} />}
      {turn && <HookRuns of={turn} canTrace={digest.canTrace} />}
      <Facts facts={[['Calls', calls.length], ...facts]} />
    </>
  );
}

function Prompt({ turn }: { turn: string }): JSX.Element {
  return <Text title="Prompt" text={useAnswer('prompt', turn)} />;
}

function MarkDetails({ mark, facts }: { mark: Mark; facts: Fact[] }): JSX.Element {
  const actions = (mark.actions ?? []).map(({ name, status, durationMs, message }): Fact => [
    name,
    <>
      {phrase([status, formatSpokenDuration(durationMs)])}
      {message && <code class="block">{message}</code>}
    </>,
  ]);
  return (
    <>
      <h2 class={`title ${toneOf(mark)}`}>
        <Icon name={MARK_ICONS[mark.kind]} /> {mark.title}
      </h2>
      {mark.message && <code class="block">{mark.message}</code>}
      <Facts facts={[['Outcome', mark.status], ...facts]} />
      {actions.length > 0 && (
        <section>
          <h3>Actions</h3>
          <Facts facts={actions} />
        </section>
      )}
    </>
  );
}
