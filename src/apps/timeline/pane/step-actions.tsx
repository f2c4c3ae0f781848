import type { JSX } from 'preact';
import type { Call } from '../../../sessions/activity/step';
import { tellEditor } from '../editor';

export function StepActions({ call: { key } }: { call: Call }): JSX.Element {
  return (
    <p>
      <button
        class="link"
        title="Run today's hooks on this call"
        onClick={() => tellEditor({ type: 'replay', key })}
      >
        Replay
      </button>
      {' · '}
      <button class="link" onClick={() => tellEditor({ type: 'saveAsTest', key })}>
        Save as Test
      </button>
    </p>
  );
}
