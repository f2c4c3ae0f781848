import type { JSX } from 'preact';
import { formatDuration, type Call, type HookRun } from '../../../sessions/activity/step';
import { tellEditor } from '../editor';
import { HookLink, hookTone, Icon, ToolButton } from '../parts';
import { formatSpokenDuration, phrase, withVisibleEscapes } from '../words';

/** What the host made of a hook's answer. */
const MEANINGS: Record<HookRun['outcome'], string> = {
  stop: 'It ended the turn',
  block: 'The host took it as a block',
  defer: 'It postponed the call',
  ask: 'It had the host ask you',
  allow: 'It approved the call',
  context: 'Its text went to the model',
  message: 'Its message was shown to you',
  ignore: 'The host ignored its answer',
  proceed: 'The host went on as usual',
};

interface Props {
  readonly of: Pick<Call, 'hooks' | 'unaccounted'>;
  readonly canTrace?: boolean;
  /** What each of the hooks said. */
  readonly messages?: readonly (string | null)[];
}

/** The hooks of a call or a turn. */
export function HookRuns({ of: { hooks = [], unaccounted }, canTrace, messages = [] }: Props): JSX.Element {
  return (
    <>
      {hooks.length > 0 && (
        <section>
          <h3>Hooks</h3>
          {hooks.map((run, index) => (
            <div key={index} class={`run ${hookTone(run)}`}>
              <p>
                <Icon name="plug" />
                <span class="name">
                  <HookLink hook={run} /> {run.event}
                </span>
                {formatSpokenDuration(run.durationMs) || 'not measured'}
              </p>
              <p class="quiet">
                {phrase(
                  [
                    run.hasFailed && 'It failed',
                    MEANINGS[run.outcome],
                    run.exitCode !== null && `exit ${run.exitCode}`,
                  ],
                  ' · ',
                )}
              </p>
              {messages[index] && (
                <pre class="block" tabIndex={0}>
                  {withVisibleEscapes(messages[index].trim())}
                </pre>
              )}
            </div>
          ))}
        </section>
      )}
      {unaccounted && (
        <section>
          <h3>{formatDuration(unaccounted.durationMs)} unaccounted</h3>
          <p class="quiet">
            {unaccounted.hooks.length > 0
              ? 'The host keeps no record of a hook that succeeds silently. These could have taken the time:'
              : "No hook in today's settings could have taken this time."}
          </p>
          {unaccounted.hooks.map((hook, index) => (
            <div key={index} class="run hooks">
              <p>
                <Icon name="plug" />
                <span class="name">
                  <HookLink hook={hook} /> {hook.event}
                </span>
              </p>
            </div>
          ))}
          {canTrace && unaccounted.hooks.length > 0 && <TraceOffer />}
        </section>
      )}
    </>
  );
}

export function TraceOffer(): JSX.Element {
  return (
    <p class="actions offer">
      <ToolButton
        icon="record"
        label="Trace Hooks"
        hasText
        onClick={() => tellEditor({ type: 'traceHooks' })}
      />
      <span>to time each one from now on</span>
    </p>
  );
}
