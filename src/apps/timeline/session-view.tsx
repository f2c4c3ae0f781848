import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Announcer } from './announcer';
import { isFiltering, type Filter } from './filter';
import { FilterBar } from './filter-bar';
import { useModel, type Source } from './hooks/use-model';
import { useView } from './hooks/use-view';
import { Overview } from './overview';
import { Pane } from './pane/pane';
import { Icon } from './parts';
import type { OpenPane } from './props';
import { Toolbar } from './toolbar';
import { Waterfall } from './waterfall/waterfall';
import { titleOf } from './words';

/** From this width on, the pane stands beside the waterfall. `pane.css` has the same figure. */
const WIDE = '(width >= 1000px)';

interface Props {
  readonly source: Source;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
  /** Hears that the user is reading the session, and not just watching it. */
  readonly onRead: () => void;
}

export function SessionView({ source, filter, onFilter, onRead }: Props): JSX.Element {
  const [model, digest] = useModel(source);
  const view = useView(model, filter, onFilter);
  const [pane, setPane] = useState<OpenPane | undefined>(() =>
    matchMedia(WIDE).matches ? { name: 'Summary' } : undefined,
  );
  const isReading = !view.scroller.isFollowing || isFiltering(filter);
  useLayoutEffect(() => {
    if (isReading) onRead();
  }, [isReading]);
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
      <main class="session" onPointerDown={onRead} onWheel={onRead}>
        <Waterfall view={view} digest={digest} pane={pane} setPane={setPane} />
        {pane && <Pane view={view} digest={digest} pane={pane} setPane={setPane} />}
      </main>
      <Announcer view={view} digest={digest} />
    </>
  );
}
