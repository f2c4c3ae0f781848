import type { ComponentChildren, JSX } from 'preact';
import type { Mark } from '../../../sessions/activity/mark';
import { formatOutcome, type Call } from '../../../sessions/activity/step';
import { isCall } from '../../../sessions/activity/turns';
import type { Digest } from '../hooks/use-model';
import { FileLink, Icon, MARK_ICONS, STATUSES, toneOf } from '../parts';
import type { PartProps } from '../props';
import { isGroup } from '../rows';
import { counted, formatSpokenDuration, fineClock, phrase } from '../words';
import { StepActions } from './step-actions';

type Fact = readonly [name: string, value: ComponentChildren];

export function Details({ view: { rows, selected }, digest }: PartProps): JSX.Element {
  const row = rows[selected];
  if (!row) return <p class="quiet">Select a row to see all that the log has on it.</p>;
  const timing: Fact[] = [
    ['Started', `${new Date(row.startMs).toLocaleDateString()} ${fineClock.format(row.startMs)}`],
    ['Duration', formatSpokenDuration(row.durationMs)],
  ];
  if (isGroup(row)) {
    return (
      <section>
        <h2>{row.name}</h2>
        <Facts facts={[['Calls', row.calls.length], ...timing]} />
      </section>
    );
  }
  const shared: Fact[] = [...timing, ['Task', row.task && `${row.task.title} (${row.task.id})`]];
  return isCall(row) ? (
    <CallDetails call={row} digest={digest} shared={shared} />
  ) : (
    <MarkDetails mark={row} shared={shared} />
  );
}

function CallDetails({ call, digest, shared }: { call: Call; digest: Digest; shared: Fact[] }): JSX.Element {
  const { tool, status, summary, files, agentId } = call;
  const repeats = digest.repeatCounts.get(call.key) ?? 0;
  const ofTool = digest.summary.tools.find(({ name }) => name === tool);
  return (
    <section>
      <h2 class={status}>
        <Icon name={STATUSES[status].icon} /> {tool}
      </h2>
      {summary && <code class="block">{summary}</code>}
      <StepActions call={call} />
      <Facts
        facts={[
          ['Outcome', phrase([formatOutcome(call), repeats > 1 && `${repeats} times in a row`])],
          ['Meaning', (status === 'running' || status === 'unfinished') && STATUSES[status].meaning],
          [
            files.length > 1 ? 'Files' : 'File',
            files.length > 0 && files.map((file) => <FileLink key={file} file={file} />),
          ],
          ...shared,
          ['Agent', digest.laneNames.get(agentId)],
          [
            'This tool',
            ofTool && `${counted(ofTool.calls, 'call')}, ${formatSpokenDuration(ofTool.durationMs)} in all`,
          ],
        ]}
      />
    </section>
  );
}

function MarkDetails({ mark, shared }: { mark: Mark; shared: Fact[] }): JSX.Element {
  const actions = (mark.actions ?? []).map(({ name, status, durationMs, message }): Fact => [
    name,
    <>
      {phrase([status, formatSpokenDuration(durationMs)])}
      {message && <code class="block">{message}</code>}
    </>,
  ]);
  return (
    <section>
      <h2 class={toneOf(mark)}>
        <Icon name={MARK_ICONS[mark.kind]} /> {mark.title}
      </h2>
      {mark.message && <code class="block">{mark.message}</code>}
      <Facts facts={[['Outcome', mark.status], ...shared]} />
      {actions.length > 0 && <h2>Actions</h2>}
      <Facts facts={actions} />
    </section>
  );
}

/** A fact without a value is left out. */
function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return <dl>{facts.flatMap(([name, value]) => (value ? [<dt>{name}</dt>, <dd>{value}</dd>] : []))}</dl>;
}
