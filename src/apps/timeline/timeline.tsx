import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useReducer } from 'preact/hooks';
import { HOST_TITLES } from '../../hosts/registry';
import { listenToEditor, save, saved, tellEditor } from './editor';
import { NewerSession, Picker } from './picker';
import { SessionView } from './session-view';
import { INITIAL_STATE, newerSession, nextState, type PageState } from './state';

export function Timeline(): JSX.Element {
  const [state, dispatch] = useReducer(nextState, { ...INITIAL_STATE, ...saved });
  const { session, pinned, filter, preview, totals, problem } = state;
  useLayoutEffect(() => {
    listenToEditor(dispatch);
    tellEditor({ type: 'ready', id: pinned });
  }, []);
  useLayoutEffect(() => save({ pinned, filter }), [pinned, filter]);
  const pin = (): void => {
    if (!session || pinned) return;
    dispatch({ type: 'pin' });
    tellEditor({ type: 'pin', id: session.id });
  };
  const { calls, marks } = preview ?? state;
  const canTrace = session && state.untraced?.includes(session.host);
  // Not drawn again for each part of a long log, nor for news of other sessions.
  const view = useMemo(
    () =>
      calls && (calls.length > 0 || marks.some(({ kind }) => kind !== 'stop')) ? (
        <SessionView
          key={session?.id}
          source={{ calls, marks, totals, isPreview: preview !== undefined, canTrace }}
          filter={filter}
          onFilter={(next) => dispatch({ type: 'filter', filter: next })}
          onRead={pin}
        />
      ) : undefined,
    [calls, marks, totals, canTrace, filter, session?.id, pinned],
  );
  const newer = newerSession(state);
  return (
    <>
      {session && <Picker session={session} isPinned={pinned !== undefined} />}
      <div class="news" role="status">
        {session && newer && <NewerSession newer={newer} shown={session} />}
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {view ?? <Empty {...state} />}
    </>
  );
}

function Empty({ problem, session, calls, isInstalled }: PageState): JSX.Element | null {
  if (problem) return null;
  if (session)
    return (
      <main class="empty">{calls ? 'This session has made no tool call yet.' : 'Reading the session…'}</main>
    );
  if (isInstalled === undefined) return null;
  return (
    <main class="empty">
      <h1>No activity yet</h1>
      <p>
        Run {new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(Object.values(HOST_TITLES))} in this
        project, and its tool calls will arrive here as it makes them.
      </p>
      {!isInstalled && (
        <>
          <p>With Tackle's activity pack, a call's time is also told apart from that of its hooks.</p>
          <button onClick={() => tellEditor({ type: 'install' })}>Install Components</button>
        </>
      )}
    </main>
  );
}
