import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { ToolButton } from '../parts';
import { PANE_NAMES, type PaneProps } from '../props';
import { Changes } from './changes';
import { Details } from './details';
import { SessionSummary } from './session-summary';

export function Pane(props: PaneProps): JSX.Element {
  const { view, digest, setPane } = props;
  const pane = props.pane?.name;
  const close = (): void => {
    setPane(undefined);
    view.scroller.element.current?.focus();
  };
  // Scrolling draws the page many times a second, and changes nothing here.
  const summary = useMemo(
    () => digest.turns.length > 0 && <SessionSummary view={view} digest={digest} />,
    [digest, view.filter],
  );
  return (
    <aside class="pane" aria-label={pane} onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div class="tabs">
        {PANE_NAMES.map((name) => (
          <button key={name} class="tab" aria-current={pane === name} onClick={() => setPane({ name })}>
            {name}
          </button>
        ))}
        <ToolButton icon="close" label="Close the pane" shortcut="Esc" onClick={close} />
      </div>
      <div key={pane} class="content">
        {pane === 'Summary' && summary}
        {pane === 'Details' && <Details {...props} />}
        {pane === 'Changes' && <Changes {...props} />}
      </div>
    </aside>
  );
}
