import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Mark } from '../../sessions/activity/mark';
import type { Call } from '../../sessions/activity/step';
import { Announcer } from './announcer';
import { FilterBar } from './filter-bar';
import { useModel } from './hooks/use-model';
import { useView } from './hooks/use-view';
import { Overview } from './overview';
import { Pane } from './pane/pane';
import { Icon } from './parts';
import type { PaneName } from './props';
import { Toolbar } from './toolbar';
import { Waterfall } from './waterfall/waterfall';
import { titleOf } from './words';

/** From this width on, the pane stands beside the waterfall. `pane.css` has the same figure. */
const WIDE = '(width >= 1000px)';

interface Props {
  readonly calls: readonly Call[];
  readonly marks: readonly Mark[];
  readonly isPreview: boolean;
}

export function SessionView({ calls, marks, isPreview }: Props): JSX.Element {
  const [model, digest] = useModel(calls, marks, isPreview);
  const view = useView(model);
  const [pane, setPane] = useState<PaneName | undefined>(() =>
    matchMedia(WIDE).matches ? 'Summary' : undefined,
  );
  const stuck = digest.summary.repeats.findLast(({ isOver }) => !isOver);
  return (
    <>
      <Toolbar view={view} digest={digest} pane={pane} setPane={setPane} />
      <FilterBar view={view} digest={digest} />
      {stuck && (
        <button class="banner" onClick={() => view.jumpTo(stuck.last)}>
          <Icon name="sync" />
          <span>
            The same call has failed {stuck.calls.length} times in a row: <code>{titleOf(stuck.last)}</code>
          </span>
        </button>
      )}
      <Overview view={view} digest={digest} />
      <main class="session">
        <Waterfall view={view} digest={digest} setPane={setPane} />
        {pane && <Pane view={view} digest={digest} pane={pane} setPane={setPane} />}
      </main>
      <Announcer view={view} digest={digest} />
    </>
  );
}
