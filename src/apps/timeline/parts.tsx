// Small pieces that the waterfall and the pane share.
import type { JSX } from 'preact';
import { isHostFailure, type Mark } from '../../sessions/activity/mark';
import type { ChangeScope, FromPage } from '../../sessions/activity/messages';
import type { HookRef, HookRun, StepStatus } from '../../sessions/activity/step';
import { tellEditor } from './editor';

export const STATUSES: Record<StepStatus, { icon: string; meaning: string }> = {
  running: { icon: 'loading codicon-modifier-spin', meaning: 'Running' },
  ok: { icon: 'check', meaning: 'Succeeded' },
  failed: { icon: 'error', meaning: 'Failed' },
  waiting: { icon: 'bell', meaning: 'Waiting for you' },
  blocked: { icon: 'shield', meaning: 'Blocked by a hook' },
  denied: { icon: 'circle-slash', meaning: 'Denied by you or by a rule' },
  interrupted: { icon: 'debug-stop', meaning: 'Interrupted by you, or the host was killed' },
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

/** The class that colours a hook's run, or time that is unaccounted for. */
export function hookTone(run: HookRun | undefined): string {
  if (run?.hasFailed) return 'failed';
  return !run || ['block', 'stop', 'ignore'].includes(run.outcome) ? 'hooks' : 'note';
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
  readonly tabIndex?: number;
  readonly onClick: () => void;
}

export function ToolButton({
  icon,
  label,
  shortcut,
  isPressed,
  hasText,
  tabIndex,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      class="tool-button"
      aria-label={label}
      aria-pressed={isPressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      tabIndex={tabIndex}
      onClick={(event) => {
        event.stopPropagation();
        onClick();
      }}
    >
      <Icon name={icon} />
      {hasText && <span>{label}</span>}
    </button>
  );
}

interface FileLinkProps {
  readonly file: string;
  /** With it, the link opens what was done to the file there, if anything. */
  readonly scope?: ChangeScope;
  readonly tabIndex?: number;
}

/** A file outside the project is only named. */
export function FileLink({ file, scope, tabIndex }: FileLinkProps): JSX.Element {
  if (/^(\.\.(\/|$)|\/|[A-Za-z]:\/)/.test(file)) return <span class="file">{file}</span>;
  return <Link text={file} title={file} tabIndex={tabIndex} message={{ type: 'open', file, scope }} />;
}

export function HookLink({ hook, tabIndex }: { hook: HookRef; tabIndex?: number }): JSX.Element {
  const { name, event, file, line } = hook;
  if (!file)
    return (
      <span class="file" title="The host does not say which hook it was, or it is no longer in the settings">
        {name}
      </span>
    );
  return (
    <Link
      text={name}
      title={`${event} in ${file}:${line ?? 1}`}
      tabIndex={tabIndex}
      message={{ type: 'openHook', hook }}
    />
  );
}

function Link({
  text,
  title,
  tabIndex,
  message,
}: {
  text: string;
  title: string;
  tabIndex?: number;
  message: FromPage;
}): JSX.Element {
  const open = (event: Event): void => {
    event.stopPropagation();
    tellEditor(message);
  };
  return (
    <button class="file link" tabIndex={tabIndex} title={title} onClick={open}>
      {text}
    </button>
  );
}
