import { basename } from 'node:path';
import { asFields, asList, asNumber, asText, type Fields } from '../../../platform/unknown';
import type { HookOutcome } from '../../simulator';
import type { HookEvent } from '../../transcript';

const HOSTS_PREFIX = /^(Failed with non-blocking status code: |\[.*?\]: )/s;
const BLOCKED_CALL = /^(?:Error: )?PreToolUse(:\S+) hook error: /;
const BLOCKED_PROMPT = 'UserPromptSubmit operation blocked by hook:\n';
const QUOTED_HOOK = /^\[(.*?)\]: /s;
const SHELL_ERROR = /^([^:]+): (?:-c: )?(?:line )?\d+: /;
const NO_SCRIPT = /^[^:]+: can't open file '|^error: Failed to spawn: /;
const RUN = /^(hook_(success|(non_)?blocking_error|cancelled)|async_hook_response)$/;
const ON_EACH_CALL = ['PreToolUse', 'PostToolUse'];
const ABOUT_A_CALL = /^(P\w+ToolUse|Permission)/;
const TAKES_PLAIN_TEXT = ['SessionStart', 'UserPromptSubmit'];

export function hookRunIn(attachment: Fields): HookEvent[] {
  const { type, hookName, toolUseID, stdout, stderr } = attachment;
  const event = asText(attachment.hookEvent);
  if (!event || !RUN.test(asText(type) ?? '')) return [];
  const [failure, blocking] = [failureIn(attachment), asFields(attachment.blockingError)];
  // A summary has the runs of Stop hooks, the silent ones too.
  if (!failure && event.endsWith('Stop')) return [];
  const onCall = ON_EACH_CALL.includes(event) ? asText(hookName)?.slice(event.length) : undefined;
  return [
    {
      kind: 'hook',
      event,
      call: ABOUT_A_CALL.test(event) ? asText(toolUseID) : undefined,
      label: asText(attachment.command ?? blocking.command),
      outcome: outcomeOf(attachment, event),
      exitCode: QUOTED_HOOK.test(asText(blocking.blockingError) ?? '') ? 2 : asNumber(attachment.exitCode),
      durationMs: asNumber(attachment.durationMs),
      message:
        (asText(blocking.blockingError) ?? asText(stderr))?.replace(HOSTS_PREFIX, '') ?? asText(stdout),
      failure,
      isAsync: type === 'async_hook_response',
      sample: event === 'UserPromptSubmit' ? event : onCall,
    },
  ];
}

export function stopHooksIn({
  hookInfos,
  isSidechain,
  hookErrors,
  preventedContinuation,
}: Fields): HookEvent[] {
  const infos = asList(hookInfos).map(asFields);
  return infos.map(({ command, durationMs }) => ({
    kind: 'hook',
    event: isSidechain ? 'SubagentStop' : 'Stop',
    label: asText(command) ?? '',
    outcome: preventedContinuation && infos.length === 1 ? 'stop' : 'proceed',
    durationMs: asNumber(durationMs),
    message: asText(asList(hookErrors)[0]),
    isSummary: true,
  }));
}

/** A hook that blocks a call or a prompt leaves no attachment, only the text that the host shows. */
export function blockedCallIn(text: string, call: string): HookEvent | undefined {
  const [lead, sample] = BLOCKED_CALL.exec(text) ?? [];
  return lead ? { ...blockOf('PreToolUse', text.slice(lead.length)), call, sample } : undefined;
}

export function blockedPromptIn(text: string): HookEvent[] {
  const event = 'UserPromptSubmit';
  return text.startsWith(BLOCKED_PROMPT)
    ? [{ ...blockOf(event, text.slice(BLOCKED_PROMPT.length)), sample: event }]
    : [];
}

/** The host quotes the hook's command if it exited with 2, and not if it answered in JSON. */
function blockOf(event: string, text: string): HookEvent {
  const [lead = '', label] = QUOTED_HOOK.exec(text) ?? [];
  const message = text.slice(lead.length);
  const block = { kind: 'hook', event, outcome: 'block', message } as const;
  return lead ? { ...block, label, exitCode: 2, failure: crashIn(text) } : block;
}

function outcomeOf({ type, content, stdout }: Fields, event: string): HookOutcome {
  if (type === 'hook_blocking_error') return 'block';
  if (type !== 'hook_success') return 'ignore';
  if (content) return TAKES_PLAIN_TEXT.includes(event) ? 'context' : 'ignore';
  const answer = asText(stdout) ?? '';
  if (/"continue"\s*:\s*false/.test(answer)) return 'stop';
  if (/"decision"\s*:\s*"block"/.test(answer)) return 'block';
  const decision = /"permissionDecision"\s*:\s*"(allow|ask|defer)"/.exec(answer)?.[1];
  if (decision) return decision as HookOutcome;
  return answer.includes('"additionalContext"')
    ? 'context'
    : answer.includes('"systemMessage"')
      ? 'message'
      : 'proceed';
}

/** Exit code 2 blocks, but Python and the shells also exit with it when they cannot run the script. */
function crashIn(quoted: string): string | undefined {
  const [lead = '', command = ''] = QUOTED_HOOK.exec(quoted) ?? [];
  const [line = ''] = quoted.slice(lead.length).split('\n', 1);
  const speaker = SHELL_ERROR.exec(line)?.[1];
  // A linter's report looks like a shell's error, but names another file.
  const isOwn = speaker !== undefined && (speaker === '/bin/sh' || command.includes(basename(speaker)));
  return isOwn || NO_SCRIPT.test(line) ? `Exit code 2: ${line}` : undefined;
}

function failureIn({
  type,
  timedOut,
  timeoutMs,
  exitCode,
  stderr,
  blockingError,
}: Fields): string | undefined {
  if (type === 'hook_blocking_error') return crashIn(asText(asFields(blockingError).blockingError) ?? '');
  if (type === 'hook_cancelled')
    return timedOut ? `It ran past its timeout of ${(asNumber(timeoutMs) ?? 0) / 1000} s.` : undefined;
  if (type !== 'hook_non_blocking_error' && !(type === 'async_hook_response' && exitCode && exitCode !== 2))
    return undefined;
  return `Exit code ${asNumber(exitCode) ?? 'unknown'}: ${asText(stderr)?.replace(HOSTS_PREFIX, '') ?? 'no message'}`;
}
