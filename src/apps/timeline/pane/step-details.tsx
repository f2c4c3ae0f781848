import type { JSX } from 'preact';
import type { Call } from '../../../sessions/activity/step';
import { tellEditor } from '../editor';
import { useAnswer } from '../hooks/use-answer';
import { FileLink, Icon, STATUSES, ToolButton } from '../parts';
import type { PartProps } from '../props';
import { counted, formatSpokenDuration, phrase, waitOf } from '../words';
import { Facts, Text, type Fact } from './blocks';
import { Diff } from './changes';
import { HookRuns } from './hook-runs';

export function StepDetails({
  call,
  digest,
  facts,
}: Pick<PartProps, 'digest'> & { call: Call; facts: Fact[] }): JSX.Element {
  const { key, tool, status, exitCode, summary, agentId } = call;
  const content = useAnswer('step', key, call);
  const { input, output, reason, changes = [], hookMessages } = content ?? {};
  const files = [...call.files, ...(call.written ?? [])];
  const repeats = digest.repeatCounts.get(key) ?? 0;
  const ofTool = digest.summary.tools.find(({ name }) => name === tool);
  return (
    <>
      <h2 class={`title ${status}`}>
        <Icon name={STATUSES[status].icon} /> {tool}{' '}
        <span>
          {phrase(
            [
              STATUSES[status].meaning,
              Boolean(exitCode) && `exit ${exitCode}`,
              repeats > 1 && `${repeats} times in a row`,
            ],
            ' · ',
          )}
        </span>
      </h2>
      <p class="actions">
        <ToolButton icon="play" label="Replay" hasText onClick={() => tellEditor({ type: 'replay', key })} />
        <ToolButton
          icon="beaker"
          label="Save as Test"
          hasText
          onClick={() => tellEditor({ type: 'saveAsTest', key })}
        />
      </p>
      <Text title="Why" text={reason} tone={status} />
      {changes.map((change) => (
        <Diff key={change.file} change={change} scope={{ key }} />
      ))}
      <Text title="Input" text={content && (input ?? summary)} />
      {!reason && (
        <Text
          title={status === 'failed' ? 'Error' : 'Output'}
          text={output}
          tone={status === 'failed' ? status : undefined}
        />
      )}
      {content?.input === null && <p class="quiet">The host's transcript has nothing on this call.</p>}
      <HookRuns
        of={call}
        canTrace={digest.canTrace}
        messages={hookMessages?.map((message) => (message?.trim() === reason ? null : message))}
      />
      <Facts
        facts={[
          [
            files.length > 1 ? 'Files' : 'File',
            files.length > 0 && files.map((file) => <FileLink key={file} file={file} />),
          ],
          ...facts,
          ['Before that', waitOf(call)],
          ['Agent', digest.laneNames.get(agentId)],
          [
            'This tool',
            ofTool && `${counted(ofTool.calls, 'call')}, ${formatSpokenDuration(ofTool.durationMs)} in all`,
          ],
        ]}
      />
    </>
  );
}
