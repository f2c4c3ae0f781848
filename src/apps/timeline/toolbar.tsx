import type { JSX } from 'preact';
import { STEP_STATUSES } from '../../sessions/activity/step';
import { formatCost } from '../../sessions/steps/totals';
import { tellEditor } from './editor';
import { ZOOM_STEP } from './hooks/use-zoom';
import { ToolButton } from './parts';
import type { OpenPane, PaneProps } from './props';
import { counted } from './words';

export function Toolbar({ view, digest, pane, setPane }: PaneProps): JSX.Element {
  const { scroller, zoom, folding, filter } = view;
  const { statuses } = digest.summary;
  const cost = digest.totals && formatCost(digest.totals.usage);
  const toggle = (name: OpenPane['name']): void => setPane(pane?.name === name ? undefined : { name });
  return (
    <header>
      <p class="totals">
        <span>{digest.turns.length > 0 ? counted(digest.calls.length, 'call') : 'Reading the session…'}</span>
        {cost && <span>{cost}</span>}
        {STEP_STATUSES.filter((status) => status !== 'ok' && statuses[status] > 0).map((status) => (
          <button
            key={status}
            class={`link ${status}`}
            title="Show only these"
            aria-pressed={filter.status === status}
            onClick={() => view.setFilter({ ...filter, status: filter.status === status ? '' : status })}
          >
            {statuses[status].toLocaleString()} {status}
          </button>
        ))}
      </p>
      <div class="buttons" role="group" aria-label="View">
        <ToolButton
          icon="zoom-out"
          label="Zoom out"
          shortcut="-"
          onClick={() => view.zoomBy(1 / ZOOM_STEP)}
        />
        <ToolButton icon="zoom-in" label="Zoom in" shortcut="+" onClick={() => view.zoomBy(ZOOM_STEP)} />
        <ToolButton
          icon="screen-full"
          label="Fit the rows in view"
          shortcut="0"
          isPressed={zoom.isFitted}
          onClick={zoom.fit}
        />
        <ToolButton
          icon={folding.areOpen ? 'collapse-all' : 'expand-all'}
          label={folding.areOpen ? 'Collapse all turns' : 'Expand all turns'}
          onClick={() => view.setFolding({ areOpen: !folding.areOpen, exceptions: new Set() })}
        />
        <ToolButton
          icon="fold-down"
          label="Follow"
          shortcut="F"
          hasText
          isPressed={scroller.isFollowing}
          onClick={() => scroller.setFollowing(!scroller.isFollowing)}
        />
        <ToolButton
          icon="graph"
          label="Summary"
          hasText
          isPressed={pane?.name === 'Summary'}
          onClick={() => toggle('Summary')}
        />
        <ToolButton
          icon="diff-multiple"
          label="Show changes"
          hasText
          isPressed={pane?.name === 'Changes'}
          onClick={() => toggle('Changes')}
        />
        <ToolButton icon="export" label="Export" onClick={() => tellEditor({ type: 'export' })} />
      </div>
    </header>
  );
}
