import { basename, join } from 'node:path';
import { filesBelow } from '../../platform/list-files';
import { resolveSymlinks } from '../../platform/paths';
import { asFields, asList, asNumber, asText, type Fields } from '../../platform/unknown';
import type { Trace, TraceSource } from '../traces';
import { configFolder } from './config-folder';

const HOSTS_PREFIX = /^(Failed with non-blocking status code: |\[.*?\]: )/s;
const BLOCK = /^(?:Error: PreToolUse(:\S+) hook error: |UserPromptSubmit operation blocked by hook:\n)/;
const QUOTED_HOOK = /^\[(.*?)\]: /s;
const SHELL_ERROR = /^([^:]+): (?:-c: )?(?:line )?\d+: /;
const NO_SCRIPT = /^[^:]+: can't open file '|^error: Failed to spawn: /;
const ON_EACH_CALL = ['PreToolUse', 'PostToolUse'];

export const claudeTraces: TraceSource = {
  silence: 'Claude Code keeps no record of a hook that succeeds silently.',

  files: (project, environment) =>
    filesBelow(
      join(configFolder(environment), 'projects', resolveSymlinks(project).replace(/[^a-zA-Z\d]/g, '-')),
      '.jsonl',
    ),

  marker:
    /^(?!\{"type":"api-request).*?"(?:hook_|async_hook|stop_hook|tool_use"|sentAtMs|rowSource":"local|hookFraming|blocked_by_hook)/,

  read(record) {
    const timeMs = Date.parse(asText(record.timestamp) ?? '');
    if (record.subtype === 'stop_hook_summary') return summarised(record, timeMs);
    const { content } = asFields(record.message);
    if (record.type === 'assistant')
      return asList(content).flatMap((block) => callIn(asFields(block), timeMs));
    const block = blockIn(record, timeMs);
    if (block) return [block];
    return record.type === 'user'
      ? promptIn(record, asText(content) ?? '', timeMs)
      : runIn(asFields(record.attachment), timeMs);
  },
};

function runIn(attachment: Fields, timeMs: number): Trace[] {
  const event = asText(attachment.hookEvent);
  const failure = failureIn(attachment);
  const label = asText(attachment.command ?? asFields(attachment.blockingError).command);
  // A summary has the successes of Stop hooks, the silent ones too.
  if (!event || (!failure && (!label || event.endsWith('Stop')))) return [];
  const name = asText(attachment.hookName);
  const sample = ON_EACH_CALL.includes(event)
    ? name?.slice(event.length)
    : event === 'UserPromptSubmit'
      ? event
      : undefined;
  return [
    { kind: 'hook', timeMs, event, label, sample, failure, durationMs: asNumber(attachment.durationMs) },
  ];
}

/** A hook that blocks a call or a prompt leaves no attachment, only the text that the host shows. */
function blockIn({ type, content, toolUseResult }: Fields, timeMs: number): Trace | undefined {
  const text = asText(type === 'system' ? content : toolUseResult) ?? '';
  const [lead, tool] = BLOCK.exec(text) ?? [];
  const answer = lead && QUOTED_HOOK.exec(text.slice(lead.length));
  if (!answer) return undefined;
  const event = tool ? 'PreToolUse' : 'UserPromptSubmit';
  const failure = crashIn(text.slice(lead.length));
  return { kind: 'hook', timeMs, event, label: answer[1], sample: tool ?? event, failure };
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

function summarised({ hookInfos, isSidechain }: Fields, timeMs: number): Trace[] {
  return asList(hookInfos)
    .map(asFields)
    .map(({ command, durationMs }) => ({
      kind: 'hook',
      timeMs,
      event: isSidechain ? 'SubagentStop' : 'Stop',
      label: asText(command) ?? '',
      durationMs: asNumber(durationMs),
      isSummary: true,
    }));
}

function callIn({ type, id, name, input }: Fields, timeMs: number): Trace[] {
  if (type !== 'tool_use') return [];
  const { skill, subagent_type: agent } = asFields(input);
  const used =
    name === 'Skill' ? asText(skill) : name === 'Agent' || name === 'Task' ? asText(agent) : undefined;
  return [
    { kind: 'occasion', name: `:${asText(name) ?? ''}`, timeMs },
    ...(used
      ? [{ kind: name === 'Skill' ? 'skill' : 'agent', name: used, id: asText(id), timeMs } as const]
      : []),
  ];
}

function promptIn({ uuid, sentAtMs }: Fields, text: string, timeMs: number): Trace[] {
  const name = /^(?:<command-message>.*?<command-name>)?\/([^\s<]+)/s.exec(text.slice(0, 1000))?.[1];
  const sent = asNumber(sentAtMs);
  return [
    ...(name ? [{ kind: 'skill', name, id: asText(uuid), timeMs } as const] : []),
    ...(sent ? [{ kind: 'occasion', name: 'UserPromptSubmit', timeMs: sent } as const] : []),
  ];
}
