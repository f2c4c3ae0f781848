import type { JSX } from 'preact';
import type { Mark } from '../../../sessions/activity/mark';
import { endOf, formatDuration, formatOutcome, subjectOf, type Call } from '../../../sessions/activity/step';
import { isCall } from '../../../sessions/activity/turns';
import type { Digest } from '../hooks/use-model';
import { isOpenEnded, type View } from '../hooks/use-view';
import { FileLink, Icon, MARK_ICONS, STATUSES, toneOf } from '../parts';
import { isGroup, type Group, type TimelineRow } from '../rows';
import { IDLE_MS, percentIn } from '../scale';
import { Strip } from '../strip';
import { clock, counted, formatSpokenDuration, phrase, titleOf } from '../words';

/** What a screen reader says of a row, the most telling first. */
export function labelOf(row: TimelineRow, { repeatCounts, laneNames }: Digest): string {
  const when = [formatSpokenDuration(row.durationMs), `at ${clock.format(row.startMs)}`];
  if (isGroup(row)) return phrase([row.isLane ? `Subagent ${row.name}` : row.name, contentsOf(row), ...when]);
  if (!isCall(row)) return phrase([row.title, row.status, ...when]);
  const repeats = repeatCounts.get(row.key) ?? 0;
  const agent = row.agentId !== null && `by ${laneNames.get(row.agentId) ?? row.agent ?? ''}`;
  return phrase([
    titleOf(row),
    formatOutcome(row),
    repeats > 1 && `${repeats} times in a row`,
    agent,
    ...when,
  ]);
}

export function CallCells({
  call,
  view,
  repeats = 0,
}: {
  call: Call;
  view: View;
  repeats?: number;
}): JSX.Element {
  const { status, tool, files, summary, startMs, exitCode } = call;
  const durationMs = isOpenEnded(call) ? Math.max(0, view.now - startMs) : call.durationMs;
  const remark = phrase(
    [exitCode ? `exit ${exitCode}` : status !== 'ok' && status, repeats > 1 && `${repeats}× in a row`],
    ' · ',
  );
  return (
    <>
      <span role="gridcell" class="start">
        {clock.format(startMs)}
      </span>
      <span role="gridcell" class={`outcome ${status}`} title={STATUSES[status].meaning}>
        <Icon name={STATUSES[status].icon} />
        <span class="unseen">{formatOutcome(call)}</span>
      </span>
      <span role="gridcell" class="tool" title={tool}>
        {tool}
      </span>
      <span
        role="gridcell"
        class={`details ${status}`}
        title={subjectOf(call)}
        data-remark={remark || undefined}
      >
        <span>
          {files.map((file) => (
            <FileLink key={file} file={file} tabIndex={-1} />
          ))}
          <code>{summary}</code>
        </span>
      </span>
      <span role="gridcell" class="duration">
        {formatSpokenDuration(durationMs)}
      </span>
      <span class="track" aria-hidden="true">
        <span class={`bar ${status}`} style={extentOf({ startMs, durationMs }, view)} />
      </span>
    </>
  );
}

export function MarkCells({ mark, view }: { mark: Mark; view: View }): JSX.Element {
  const tone = toneOf(mark);
  return (
    <>
      <span role="gridcell" class="start">
        {clock.format(mark.startMs)}
      </span>
      <span role="gridcell" class={`outcome ${tone}`} aria-label="Mark">
        <Icon name={MARK_ICONS[mark.kind]} />
      </span>
      <span
        role="gridcell"
        aria-colspan={2}
        class={`details title ${tone}`}
        title={mark.title}
        data-remark={mark.status}
      >
        <span>{mark.title}</span>
      </span>
      <span role="gridcell" class="duration">
        {formatSpokenDuration(mark.durationMs)}
      </span>
      <span class="track" aria-hidden="true">
        <span class={`${mark.durationMs ? 'bar' : 'diamond'} ${tone}`} style={extentOf(mark, view)} />
      </span>
    </>
  );
}

export function GroupCells({ group, view }: { group: Group; view: View }): JSX.Element {
  const { name, isLane, isOpen, calls, idleMs } = group;
  return (
    <>
      <span role="gridcell" class="start">
        {clock.format(group.startMs)}
      </span>
      <span role="gridcell" aria-colspan={3} class="heading">
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        {isLane && <Icon name="hubot" />}
        <strong>{name}</strong>
        {phrase([contentsOf(group), idleMs > IDLE_MS && `after ${formatDuration(idleMs)} idle`], ' · ')}
      </span>
      <span role="gridcell" class="duration">
        {formatDuration(group.durationMs)}
      </span>
      <span class="track" aria-hidden="true">
        <span class="extent" style={extentOf(group, view)} />
        {(isLane || !isOpen) && (
          <Strip calls={calls} scale={view.scale} range={view.zoom.range} isSubagent={isLane} />
        )}
      </span>
    </>
  );
}

function contentsOf({ calls }: Group): string {
  const failed = calls.filter(({ status }) => status === 'failed').length;
  return phrase([counted(calls.length, 'call'), failed > 0 && `${failed} failed`]);
}

function extentOf(
  span: Pick<TimelineRow, 'startMs' | 'durationMs'>,
  { scale, zoom }: View,
): { left: string; width: string } {
  const percent = (time: number): number => percentIn(zoom.range, scale.place(time));
  return { left: `${percent(span.startMs)}%`, width: `${percent(endOf(span)) - percent(span.startMs)}%` };
}
