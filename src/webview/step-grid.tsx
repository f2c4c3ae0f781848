import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Step } from '../activity/step';
import { tellEditor } from './editor';
import { rowId, StepRow } from './step-row';
import { ROW_HEIGHT, useWindow } from './use-window';

const HEADINGS = ['Start', 'Outcome', 'Tool', 'Details', 'Duration'];

export function StepGrid({ steps }: { steps: readonly Step[] }): JSX.Element {
  const { scroller, first, end, rowsPerPage, onScroll, reveal } = useWindow(steps.length);
  const [selectedId, select] = useState<string>();
  const selected = useMemo(() => steps.findIndex(({ id }) => id === selectedId), [steps, selectedId]);
  const longestMs = useMemo(
    () => steps.reduce((most, { durationMs }) => Math.max(most, durationMs ?? 0), 1),
    [steps],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const last = steps.length - 1;
    const from = selected < 0 ? steps.length : selected;
    const moves: Partial<Record<string, number>> = {
      ArrowUp: from - 1,
      ArrowDown: from + 1,
      PageUp: from - rowsPerPage,
      PageDown: from + rowsPerPage,
      Home: 0,
      End: last,
    };
    const target = moves[event.key];
    const file = steps[selected]?.files[0];
    if (event.key === 'Enter' && file) tellEditor({ type: 'open', file });
    if (target === undefined) return;
    event.preventDefault();
    const index = Math.min(last, Math.max(0, target));
    select(steps[index]?.id);
    reveal(index);
  };

  return (
    <div
      ref={scroller}
      class="grid"
      role="grid"
      tabIndex={0}
      aria-label="Tool calls. The arrow keys move, and Enter opens a call's file."
      aria-rowcount={steps.length + 1}
      aria-activedescendant={selected >= first && selected < end ? rowId(selected) : undefined}
      style={{ '--row-height': `${ROW_HEIGHT}px` }}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div class="row headings" role="row" aria-rowindex={1}>
        {HEADINGS.map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      <div
        role="rowgroup"
        style={{ height: `${steps.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}
      >
        {steps.slice(first, end).map((step, offset) => (
          <StepRow
            key={step.id}
            step={step}
            index={first + offset}
            longestMs={longestMs}
            isSelected={first + offset === selected}
            onSelect={() => select(step.id)}
          />
        ))}
      </div>
    </div>
  );
}
