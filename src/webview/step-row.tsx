import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatDuration, outcomeInWords, type Step, type StepStatus } from '../activity/step';
import { tellEditor } from './editor';

const LOOKS: Record<StepStatus, { icon: string; meaning: string }> = {
  running: { icon: 'loading codicon-modifier-spin', meaning: 'Still running, or waiting for permission' },
  ok: { icon: 'check', meaning: 'Succeeded' },
  failed: { icon: 'error', meaning: 'Failed' },
  unfinished: { icon: 'circle-slash', meaning: 'Denied or interrupted' },
};

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

interface Props {
  readonly step: Step;
  readonly index: number;
  readonly longestMs: number;
  readonly isSelected: boolean;
  readonly onSelect: () => void;
}

export function rowId(index: number): string {
  return `step-${index}`;
}

export function StepRow({ step, index, longestMs, isSelected, onSelect }: Props): JSX.Element {
  const { status, tool, agent, task, files, summary, durationMs } = step;
  const started = new Date(step.startedAt);
  return (
    <div
      id={rowId(index)}
      class="row step"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={isSelected}
      onClick={onSelect}
    >
      <span role="gridcell" class="start" title={started.toLocaleString()}>
        {clock.format(started)}
      </span>
      <span role="gridcell" class={`outcome ${status}`} title={LOOKS[status].meaning}>
        <i class={`codicon codicon-${LOOKS[status].icon}`} aria-hidden="true" />
        <span>{outcomeInWords(step)}</span>
      </span>
      <span role="gridcell" class="tool" title={tool}>
        {agent !== null && <i class="codicon codicon-indent" aria-hidden="true" />}
        {tool}
      </span>
      <span role="gridcell" class="details" title={[...files, summary].join(' ')}>
        {task && (
          <span class="task" title={`For the task ${task.id}: ${task.title}`}>
            {task.title}
          </span>
        )}
        {agent !== null && (
          <span class="agent" title={`Called by the subagent ${agent}`}>
            {agent}
          </span>
        )}
        {files.map((file) => (
          <button key={file} class="file" tabIndex={-1} onClick={() => tellEditor({ type: 'open', file })}>
            {file}
          </button>
        ))}
        <code>{summary}</code>
      </span>
      <span role="gridcell" class="duration">
        {durationMs !== null && (
          <>
            {/* On a plain scale, one long build would flatten every other bar. */}
            <span class={`bar ${status}`} style={{ '--share': Math.sqrt(durationMs / longestMs) }} />
            <span>{formatDuration(durationMs)}</span>
          </>
        )}
        {status === 'running' && <Elapsed since={started.getTime()} />}
      </span>
    </div>
  );
}

function Elapsed({ since }: { since: number }): JSX.Element {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 200);
    return () => clearInterval(timer);
  }, []);
  return <span>{formatDuration(Math.max(0, now - since))}</span>;
}
