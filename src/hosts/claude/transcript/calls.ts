import { asFields, asList, asNumber, asText, type Fields } from '../../../platform/unknown';
import {
  textIn,
  type CallEvent,
  type FileEdit,
  type ResultEvent,
  type TranscriptEvent,
} from '../../transcript';
import { exitCodeIn, subjectOf } from '../adapter';
import { blockedCallIn } from './hooks';

const NATURES = new Map<unknown, CallEvent['nature']>([
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['Write', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Read', 'read'],
  ['AskUserQuestion', 'question'],
  ['ExitPlanMode', 'question'],
]);
const CANCELLED = /^(<tool_use_error>Cancelled|\[Request interrupted|Interrupted by user)/;
const DENIED =
  /^(The user doesn't want to|Permission to use |Claude requested permissions|<tool_use_error>[^\n]{0,200}denied by your permission)/;
const ENDINGS = new Map<unknown, ResultEvent['outcome']>([
  ['completed', 'ok'],
  ['failed', 'failed'],
  ['killed', 'interrupted'],
  ['stopped', 'interrupted'],
]);

export function callIn({ type, id, name: tool, input: given }: Fields, cwd?: string): TranscriptEvent[] {
  if (type !== 'tool_use' || typeof id !== 'string' || typeof tool !== 'string') return [];
  const input = asFields(given);
  const file = asText(input.file_path ?? input.notebook_path);
  const call: CallEvent = {
    kind: 'call',
    id,
    tool,
    input,
    cwd,
    files: file ? [file] : [],
    command: tool === 'Bash' ? asText(input.command) : undefined,
    subject: subjectOf(tool, input, cwd ?? '.'),
    nature: NATURES.get(tool),
    edits: () => (file ? editsAskedIn(input, file) : []),
  };
  const kind = tool === 'Skill' ? 'skill' : tool === 'Agent' || tool === 'Task' ? 'agent' : undefined;
  return kind && call.subject ? [call, { kind, name: call.subject, id }] : [call];
}

export function resultIn({ tool_use_id: id, is_error, content }: Fields, record: Fields): TranscriptEvent[] {
  if (typeof id !== 'string') return [];
  const [output, details] = [textIn(content), asFields(record.toolUseResult)];
  const block = is_error ? blockedCallIn(output, id) : undefined;
  const outcome = block ? 'blocked' : is_error ? errorOf(output, record) : successOf(output, details);
  const source = asText(asFields(record.permissionDecision).source);
  const result: ResultEvent = {
    kind: 'result',
    id,
    outcome,
    exitCode: outcome === 'failed' ? exitCodeIn(output) : undefined,
    wasAsked: record.toolDenialByPerson === true || source?.startsWith('user'),
    output,
    reason: block?.message ?? (outcome === 'blocked' || outcome === 'denied' ? output : undefined),
    response: record.toolUseResult,
    agentId: asText(details.agentId),
    edits: () => editsMadeIn(details),
  };
  return block ? [block, result] : [result];
}

/** How a command or a subagent in the background has ended. */
export function notificationIn(text: unknown): ResultEvent[] {
  if (typeof text !== 'string' || !text.startsWith('<task-notification>')) return [];
  const [id, status, summary] = ['tool-use-id', 'status', 'summary'].map(
    (tag) => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text.slice(0, 20_000))?.[1],
  );
  const outcome = ENDINGS.get(status);
  const exitCode = Number(/exit code (\d+)\)?$/.exec(summary ?? '')?.[1]) || undefined;
  return id && outcome ? [{ kind: 'result', id, outcome, exitCode, output: summary, isLate: true }] : [];
}

/** A subagent's records have only the text. */
function successOf(
  output: string,
  { interrupted, backgroundTaskId, isAsync }: Fields,
): ResultEvent['outcome'] {
  if (interrupted) return 'interrupted';
  const isAnnounced = /^(Command running in background with ID: \w+\. Output|Async agent launched)/.test(
    output,
  );
  return backgroundTaskId || isAsync || isAnnounced ? 'background' : 'ok';
}

function errorOf(output: string, record: Fields): ResultEvent['outcome'] {
  const { decision, source } = asFields(record.permissionDecision);
  // The host words Esc during a call as it does a refusal.
  if (record.toolCallEnded === 'stopped_during_run' || CANCELLED.test(output)) return 'interrupted';
  if (/^(interrupted|cancelled)/.test(asText(record.toolDenialKind) ?? '')) return 'interrupted';
  if (decision === 'reject' && source === 'hook') return 'blocked';
  return decision === 'reject' || record.toolDenialKind || DENIED.test(output) ? 'denied' : 'failed';
}

function editsAskedIn(input: Fields, path: string): FileEdit[] {
  return (input.edits ? asList(input.edits).map(asFields) : [input]).flatMap((edit) => {
    const after = edit.new_string ?? edit.content ?? edit.new_source;
    return typeof after === 'string'
      ? { path, before: asText(edit.old_string) ?? '', after, isPartial: true }
      : [];
  });
}

/** The host leaves out the original of a long file. */
function editsMadeIn(details: Fields): FileEdit[] {
  const { filePath: path, originalFile: before, content, oldString, newString, replaceAll } = details;
  if (typeof path !== 'string') return [];
  if (details.type === 'create') return [{ path, before: null, after: asText(content) ?? '' }];
  if (typeof before === 'string' && typeof content === 'string') return [{ path, before, after: content }];
  if (typeof before === 'string' && typeof oldString === 'string' && before.includes(oldString)) {
    const after = before[replaceAll ? 'replaceAll' : 'replace'](oldString, () => asText(newString) ?? '');
    return [{ path, before, after }];
  }
  const hunks = asList(details.structuredPatch).map(asFields).map(hunkOf).join('');
  return hunks ? [{ path, hunks }] : [];
}

function hunkOf({ oldStart, oldLines, newStart, newLines, lines }: Fields): string {
  const range = (...numbers: unknown[]): string => numbers.map((each) => asNumber(each) ?? 0).join(',');
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${textIn(lines)}\n`;
}
