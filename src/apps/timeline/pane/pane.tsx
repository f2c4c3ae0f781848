import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { ToolButton } from '../parts';
import type { PaneProps } from '../props';
import { Details } from './details';
import { SessionSummary } from './session-summary';

export function Pane({ view, digest, pane, setPane }: PaneProps): JSX.Element {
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
        {(['Summary', 'Details'] as const).map((name) => (
          <button key={name} class="tab" aria-current={pane === name} onClick={() => setPane(name)}>
            {name}
          </button>
        ))}
        <ToolButton icon="close" label="Close the pane" shortcut="Esc" onClick={close} />
      </div>
      <div key={pane} class="content">
        {pane === 'Summary' ? summary : <Details view={view} digest={digest} />}
      </div>
    </aside>
  );
}
