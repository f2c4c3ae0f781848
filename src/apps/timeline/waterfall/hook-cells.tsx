import type { JSX } from 'preact';
import type { HookRow } from '../hook-rows';
import type { View } from '../hooks/use-view';
import { HookLink, hookTone, Icon } from '../parts';
import { formatSpokenDuration, hookOutcome } from '../words';
import { extentOf } from './extent';

export function HookCells({ row, view }: { row: HookRow; view: View }): JSX.Element {
  const { run, refs, durationMs } = row;
  const tone = hookTone(run);
  return (
    <>
      <span role="gridcell" class="start" />
      <span role="gridcell" class={`outcome ${tone}`} aria-label={run ? 'Hook' : 'Unaccounted time'}>
        <Icon name={run ? 'plug' : 'clock'} />
      </span>
      <span role="gridcell" aria-colspan={2} class={`details ${tone}`} data-remark={run && hookOutcome(run)}>
        <span>
          {run ? <HookLink hook={run} tabIndex={-1} /> : 'Unaccounted'}
          {run && ` ${run.event}`}
          {!run &&
            refs.map((hook, index) => (
              <>
                {index === 0 ? (
                  <>
                    : <span class="if-wide">could be </span>
                  </>
                ) : (
                  ' or '
                )}
                <HookLink hook={hook} tabIndex={-1} />
              </>
            ))}
        </span>
      </span>
      <span role="gridcell" class="duration" title={durationMs === null ? 'Not measured' : undefined}>
        {formatSpokenDuration(durationMs) || '–'}
      </span>
      <span class="track" aria-hidden="true">
        <span class={`bar ${run ? 'hooks' : 'hooks guessed'}`} style={extentOf(row, view)} />
      </span>
    </>
  );
}
