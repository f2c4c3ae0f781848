import type { JSX } from 'preact';
import type { Mark } from '../../../sessions/activity/mark';
import { formatDuration, formatOutcome, subjectOf, type Call } from '../../../sessions/activity/step';
import { isOpenEnded, type View } from '../hooks/use-view';
import { FileLink, Icon, MARK_ICONS, STATUSES, toneOf, ToolButton } from '../parts';
import type { PaneProps } from '../props';
import { toggled, type Group } from '../rows';
import { Strip } from '../strip';
import { clock, formatSpokenDuration, phrase, waitOf } from '../words';
import { extentOf } from './extent';
import { factsOf } from './labels';

export function CallCells({
  call,
  view,
  repeats = 0,
}: {
  call: Call;
  view: View;
  repeats?: number;
}): JSX.Element {
  const { key, status, tool, files, summary, startMs, exitCode, waitingMs } = call;
  const durationMs = isOpenEnded(call) ? Math.max(0, view.now - startMs) : call.durationMs;
  const remark = phrase(
    [
      exitCode ? `exit ${exitCode}` : status !== 'ok' && status,
      repeats > 1 && `${repeats}× in a row`,
      waitOf(call),
    ],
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
            <FileLink key={file} file={file} scope={{ key }} tabIndex={-1} />
          ))}
          <code>{summary}</code>
        </span>
      </span>
      <span role="gridcell" class="duration">
        {formatSpokenDuration(durationMs)}
      </span>
      <span class="track" aria-hidden="true">
        {waitingMs && (
          <span
            class="bar idle guessed"
            style={extentOf({ startMs: startMs - waitingMs, durationMs: waitingMs }, view)}
          />
        )}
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

export function GroupCells({
  group,
  view,
  setPane,
}: Pick<PaneProps, 'view' | 'setPane'> & { group: Group }): JSX.Element {
  const { name, isLane, isOpen, calls } = group;
  const prompt = !isLane && view.headings.get(group.id ?? '');
  const facts = phrase(factsOf(group), ' · ');
  const toggle = (event: Event): void => {
    event.stopPropagation();
    view.setFolding(toggled(view.folding, group.key));
  };
  return (
    <>
      <span role="gridcell" class="start">
        {clock.format(group.startMs)}
      </span>
      <span role="gridcell" aria-colspan={3} class="heading" title={phrase([prompt, facts], '\n')}>
        <span class="twistie" onClick={toggle}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        </span>
        {isLane && <Icon name="hubot" />}
        <strong>{prompt || name}</strong>
        {!isLane && group.totals && calls.length > 0 && (
          <ToolButton
            icon="diff-multiple"
            label={`Show changes in ${name.toLowerCase()}`}
            tabIndex={-1}
            onClick={() => setPane({ name: 'Changes', turn: group })}
          />
        )}
        <span class="facts">{phrase([prompt && name, facts], ' · ')}</span>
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
