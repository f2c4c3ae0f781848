// Small pieces that the waterfall and the pane share.
import type { JSX } from 'preact';
import { isHostFailure, type Mark } from '../../sessions/activity/mark';
import type { StepStatus } from '../../sessions/activity/step';
import { tellEditor } from './editor';

export const STATUSES: Record<StepStatus, { icon: string; meaning: string }> = {
  running: {
    icon: 'loading codicon-modifier-spin',
    meaning: 'Running, waiting for permission, or not yet reported',
  },
  ok: { icon: 'check', meaning: 'Succeeded' },
  failed: { icon: 'error', meaning: 'Failed' },
  waiting: { icon: 'watch', meaning: 'Waiting for you' },
  blocked: { icon: 'shield', meaning: 'Blocked by a hook' },
  denied: { icon: 'circle-slash', meaning: 'Denied by you or by a rule' },
  interrupted: { icon: 'debug-stop', meaning: 'Interrupted' },
  unfinished: { icon: 'question', meaning: 'How it ended is not known' },
};

export const MARK_ICONS: Record<Mark['kind'], string> = {
  prompt: 'comment',
  subagent_failure: 'warning',
  compaction: 'fold',
  rate_limit: 'dashboard',
  outage: 'debug-disconnect',
  error: 'warning',
  interrupt: 'debug-pause',
  resume: 'debug-continue',
  clear: 'clear-all',
  stop: 'debug-stop',
  task: 'checklist',
  workflow: 'zap',
};

/** The class that colours a mark. */
export function toneOf(mark: Mark): string {
  if (mark.status === 'failed' || isHostFailure(mark)) return 'failed';
  return mark.status === 'warning' ? 'unfinished' : 'note';
}

export function Icon({ name }: { name: string }): JSX.Element {
  return <i class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  readonly icon: string;
  readonly label: string;
  readonly shortcut?: string;
  readonly isPressed?: boolean;
  readonly hasText?: boolean;
  readonly onClick: () => void;
}

export function ToolButton({ icon, label, shortcut, isPressed, hasText, onClick }: ButtonProps): JSX.Element {
  return (
    <button
      class="tool-button"
      aria-label={label}
      aria-pressed={isPressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <Icon name={icon} />
      {hasText && <span>{label}</span>}
    </button>
  );
}

/** A file outside the project is only named. */
export function FileLink({ file, tabIndex }: { file: string; tabIndex?: number }): JSX.Element {
  if (/^(\.\.(\/|$)|\/|[A-Za-z]:\/)/.test(file)) return <span class="file">{file}</span>;
  const open = (event: Event): void => {
    event.stopPropagation();
    tellEditor({ type: 'open', file });
  };
  return (
    <button class="file link" tabIndex={tabIndex} title={file} onClick={open}>
      {file}
    </button>
  );
}
