import type { JSX } from 'preact';
import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { ToPage } from '../../sessions/activity/messages';
import { HOST_TITLES } from '../../hosts/registry';
import { tellEditor } from './editor';
import { Picker } from './picker';
import { SessionView } from './session-view';
import { INITIAL_STATE, nextState, type PageState } from './state';

export function Timeline(): JSX.Element {
  const [state, dispatch] = useReducer(nextState, INITIAL_STATE);
  useLayoutEffect(() => {
    const listen = ({ data }: MessageEvent<ToPage>): void => dispatch(data);
    window.addEventListener('message', listen);
    tellEditor({ type: 'ready' });
    return () => window.removeEventListener('message', listen);
  }, []);
  const { session, preview, problem } = state;
  const { calls, marks } = preview ?? state;
  const hasRows = calls && (calls.length > 0 || marks.some(({ kind }) => kind !== 'stop'));
  return (
    <>
      {session && <Picker {...state} />}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {hasRows ? (
        <SessionView key={session?.id} calls={calls} marks={marks} isPreview={preview !== undefined} />
      ) : (
        <Empty {...state} />
      )}
    </>
  );
}

function Empty({ problem, session, calls, isInstalled }: PageState): JSX.Element | null {
  if (problem) return null;
  if (session)
    return (
      <main class="empty">{calls ? 'This session has made no tool call yet.' : 'Reading the log…'}</main>
    );
  if (isInstalled === undefined) return null;
  return (
    <main class="empty">
      <h1>No activity yet</h1>
      {isInstalled ? (
        <p>
          Run {new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(Object.values(HOST_TITLES))} in
          this project, and its tool calls will arrive here as it makes them.
        </p>
      ) : (
        <>
          <p>Tackle's hooks record each tool call that an agent makes in this project.</p>
          <button onClick={() => tellEditor({ type: 'install' })}>Install Components</button>
        </>
      )}
    </main>
  );
}
