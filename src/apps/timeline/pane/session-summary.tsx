import type { JSX } from 'preact';
import { formatDuration, formatOutcome, type Call } from '../../../sessions/activity/step';
import { agentValue } from '../filter';
import { FileLink, HookLink, Icon, ToolButton } from '../parts';
import type { PartProps } from '../props';
import { clock, counted, formatSpokenDuration, phrase, titleOf, tokensIn } from '../words';
import { List } from './blocks';
import { ContextChart } from './context-chart';
import { TimeSpent, TokensUsed } from './figures';
import { TraceOffer } from './hook-runs';

export function SessionSummary({ view, digest }: PartProps): JSX.Element {
  const { summary, turns, lanes, laneNames, marks, totals, hookTallies } = digest;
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
      {totals?.hasDetail === false && (
        <p class="quiet">
          The host has no transcript of this session, so there are no prompts, outputs, hooks or tokens.
        </p>
      )}
      {totals?.hasDetail && <TimeSpent time={totals.time} />}
      <List
        title="Time per hook"
        things={hookTallies}
        footer={digest.canTrace && hookTallies.some(({ isUnaccounted }) => isUnaccounted) && <TraceOffer />}
      >
        {({ key, refs, isUnaccounted, times, durationMs }) => (
          <li key={key}>
            <span class="name" title={refs.map(({ name, event }) => `${name} ${event}`).join(' or ')}>
              {refs.map((hook, index) => [index > 0 && ' or ', <HookLink hook={hook} />, ` ${hook.event}`])}
            </span>
            <span>{isUnaccounted ? 'unaccounted' : counted(times, 'run')}</span>
            <span class="figure">{formatSpokenDuration(durationMs) || '–'}</span>
          </li>
        )}
      </List>
      {totals && <TokensUsed usage={totals.usage} />}
      {totals && (
        <ContextChart
          context={totals.context}
          compactionTimes={marks.filter(({ kind }) => kind === 'compaction').map(({ startMs }) => startMs)}
        />
      )}
      <List title="Subagents" things={totals?.agents ?? []}>
        {({ id, type, usage }) => {
          const agent = agentValue({ agentId: id });
          return (
            <li key={id}>
              <button
                class="link name"
                title="Show only its calls"
                aria-pressed={filter.agent === agent}
                onClick={() => setFilter({ ...filter, agent: filter.agent === agent ? '' : agent })}
              >
                {laneNames.get(id) ?? type}
              </button>
              <span class="figure">{tokensIn(usage)}</span>
            </li>
          );
        }}
      </List>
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
