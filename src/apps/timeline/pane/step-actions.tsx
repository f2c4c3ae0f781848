import type { JSX } from 'preact';
import type { Call } from '../../../sessions/activity/step';
import { tellEditor } from '../editor';
import { ToolButton } from '../parts';

export function StepActions({ call: { key } }: { call: Call }): JSX.Element {
  return (
    <p>
      <ToolButton icon="play" label="Replay" hasText onClick={() => tellEditor({ type: 'replay', key })} />{' '}
      <ToolButton
        icon="beaker"
        label="Save as Test"
        hasText
        onClick={() => tellEditor({ type: 'saveAsTest', key })}
      />
    </p>
  );
}
