import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDuration, formatOutcome, type Call } from '../../../sessions/activity/step';
import { FileLink, Icon, ToolButton } from '../parts';
import type { PartProps } from '../props';
import { clock, counted, phrase, titleOf } from '../words';

const FIRST_LISTED = 8;
const MORE_LISTED = 50;

export function SessionSummary({ view, digest: { summary, turns, lanes } }: PartProps): JSX.Element {
  const { tools, files, failures, repeats } = summary;
  const { filter, setFilter } = view;
  const workedMs = turns.reduce((sum, { startMs, endMs }) => sum + endMs - startMs, 0);
  const longestMs = Math.max(1, tools[0]?.durationMs ?? 0);
  const callLink = (call: Call): JSX.Element => (
    <button
      class="link name"
      title={`${titleOf(call)}: ${formatOutcome(call)}`}
      onClick={() => view.jumpTo(call)}
    >
      {titleOf(call)}
    </button>
  );
  return (
    <>
      <p class="quiet">
        {phrase(
          [
            counted(turns.length, 'turn'),
            lanes.length > 1 && counted(lanes.length - 1, 'subagent'),
            `${formatDuration(workedMs)} at work`,
          ],
          ' · ',
        )}
      </p>
      <List title="Repeated failures" things={repeats.toReversed()}>
        {({ calls, last, isOver }) => (
          <li key={last.key} class={isOver ? 'note' : 'failed'}>
            <Icon name="sync" />
            {callLink(last)}
            <span>
              {calls.length}× in a row{isOver && ', then ok'}
            </span>
          </li>
        )}
      </List>
      <List title="Time per tool" things={tools}>
        {({ name, calls, durationMs }) => (
          <li key={name} class="metered" style={{ '--share': `${(100 * durationMs) / longestMs}%` }}>
            <button
              class="link name"
              title={`Show only ${name}`}
              aria-pressed={filter.tool === name}
              onClick={() => setFilter({ ...filter, tool: filter.tool === name ? '' : name })}
            >
              {name}
            </button>
            <span>{counted(calls, 'call')}</span>
            <span class="figure">{formatDuration(durationMs)}</span>
          </li>
        )}
      </List>
      <List title="Failures" things={failures.toReversed()}>
        {(call) => (
          <li key={call.key} class="failed">
            <Icon name="error" />
            {callLink(call)}
            <span>{clock.format(call.startMs)}</span>
          </li>
        )}
      </List>
      <List title="Files touched" things={files}>
        {({ name, calls }) => (
          <li key={name}>
            <span class="name">
              <FileLink file={name} />
            </span>
            <span>{counted(calls, 'call')}</span>
            <ToolButton
              icon="filter"
              label={`Show only ${name}`}
              isPressed={filter.file === name}
              onClick={() => setFilter({ ...filter, file: filter.file === name ? '' : name })}
            />
          </li>
        )}
      </List>
    </>
  );
}

interface ListProps<T> {
  readonly title: string;
  readonly things: readonly T[];
  readonly children: (thing: T) => ComponentChildren;
}

function List<T>({ title, things, children }: ListProps<T>): JSX.Element | null {
  const [listed, setListed] = useState(FIRST_LISTED);
  if (things.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul>{things.slice(0, listed).map(children)}</ul>
      {things.length > listed && (
        <button class="link quiet" onClick={() => setListed(listed + MORE_LISTED)}>
          and {(things.length - listed).toLocaleString()} more
        </button>
      )}
    </section>
  );
}
