import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import type { ToPage } from '../activity/messages';
import { tellEditor } from './editor';
import { Header } from './header';
import { INITIAL_STATE, nextState, type State } from './state';
import { StepGrid } from './step-grid';

export function Timeline(): JSX.Element {
  const [state, dispatch] = useReducer(nextState, INITIAL_STATE);
  useEffect(() => {
    const listen = ({ data }: MessageEvent<ToPage>): void => dispatch(data);
    window.addEventListener('message', listen);
    tellEditor({ type: 'ready' });
    return () => window.removeEventListener('message', listen);
  }, []);
  return (
    <>
      {state.session && <Header {...state} />}
      {state.problem && (
        <p class="problem" role="alert">
          {state.problem}
        </p>
      )}
      {state.steps.length > 0 ? (
        <StepGrid key={state.session?.key} steps={state.steps} />
      ) : (
        <Empty {...state} />
      )}
    </>
  );
}

function Empty({ problem, session, isInstalled }: State): JSX.Element | null {
  if (problem) return null;
  if (session) return <main class="empty">This session has made no tool call yet.</main>;
  if (isInstalled === undefined) return null;
  return (
    <main class="empty">
      <h1>No activity yet</h1>
      {isInstalled ? (
        <p>Run Claude Code in this project, and its tool calls will arrive here as it makes them.</p>
      ) : (
        <>
          <p>Tackle's hooks record each tool call that Claude Code makes in this project.</p>
          <button onClick={() => tellEditor({ type: 'install' })}>Install Components</button>
        </>
      )}
    </main>
  );
}
