import type { FieldRead } from '../../../formats/script/summary';
import { stringAt } from '../../../formats/tree';
import { HOSTS } from '../../../hosts';
import type { PayloadFacts } from '../../../hosts/hook-facts';
import { toolsOf } from '../../inventory/hook-summary';
import { nearest } from '../nearest';
import type { Rule } from '../rule';
import { readingEither } from './support/either-field';
import { asIntended } from './support/expected-input';
import { objectsAsText } from './support/objects-as-text';
import {
  mentions,
  replacing,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';
import { eventFactsOf } from './support/table';
import { toolMeantBy } from './support/tool-names';

const MAX_LISTED = 8;

/** Names that people take for each other. */
const SYNONYMS = [
  'tool_response tool_result tool_output result output response',
  'tool_input parameters params arguments args input tool_args tool_params toolArgs',
  'tool_name tool name',
  'hook_event_name event event_name event_type hook_event hook_type hook_name',
  'prompt user_prompt user_message user_input message content text',
  'cwd working_directory project_dir workspace',
  'file_path path file filename notebook_path absolute_path',
  'command cmd',
  'new_string new_str new_text new_content content',
  'content file_text',
  'old_string old_str old_text',
  'stdout output llmContent',
  'agent_type subagent_type agent_name subagent_name agent',
  'last_assistant_message prompt_response response assistant_message',
  'transcript_path transcript',
  'skill skill_name name',
  'trigger source reason type session_type',
  'exit_code exitCode returncode',
].map((names) => names.split(' '));

/** What people expect in the result of any tool. */
const OUTCOME = /^tool_response\.(success|exit_?code)$/i;
const EXIT_CODE = /^tool_response\.(exit_?code|returncode)$/i;

/** Fields by which a script tells that Cursor runs it. */
const CURSOR_FIELDS = new Set(['cursor_version', 'conversation_id', 'generation_id', 'workspace_roots']);

export const inputField: Rule = {
  id: 'input-field',
  check: (file, inventory) => scriptProblems(file, inventory, faultsAsIntended),
};

const faultsAsIntended = (script: HookScript): Iterable<ScriptFault> => faultsIn(asIntended(script));

interface Absence {
  /** The shortest part of a path that the input lacks. */
  readonly path: readonly string[];
  /** What is there in its place. Empty for a text, and where that is not known. */
  readonly siblings: readonly string[];
}

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const {
    summary,
    event,
    file: { host },
  } = script;
  const { payloads } = host.hookFacts;
  if (!payloads) return;
  const matched = toolsOf(script);
  const handled = matched ?? handledTools(script);
  // A tool whose result is not known must not hide what the others lack.
  const toolsFor = (path: readonly string[]): readonly string[] | undefined => {
    if (!handled && EXIT_CODE.test(path.join('.'))) return shellAmongAll(script);
    const known = handled?.filter((tool) => payloads.tools[tool]?.response);
    return OUTCOME.test(path.join('.')) && known?.length ? known : handled;
  };
  const absences = new Map<string, Absence | undefined>();
  const absenceOf = (path: readonly string[]): Absence | undefined => {
    const name = path.join('.');
    if (!absences.has(name))
      absences.set(name, absentCall(script, path) ?? absenceIn(payloads, event, toolsFor(path), path));
    return absences.get(name);
  };
  const present = new Set(
    summary.fields.filter(({ path }) => !absenceOf(path)).map(({ path }) => path.join('.')),
  );
  const isSound = (other: string): boolean =>
    other !== '' && !other.startsWith('$') && !absenceOf(other.split('.'));
  for (const read of summary.fields) {
    const absence = absenceOf(read.path);
    const name = read.path.join('.');
    if (absence?.path.length !== read.path.length || tellsHostsApart(script, name)) continue;
    const related = summary.fields.filter(({ path }) => `${path.join('.')}.`.startsWith(`${name}.`));
    // No output stands in for an exit code, even where one condition asks about both.
    const hasStandIn = related.some(({ alternatives }) => [...alternatives].some(isSound));
    if (hasStandIn && !EXIT_CODE.test(name)) continue;
    const meant = meantBy(script, read, absence);
    if (!matched && mayBeOfOtherTool(script, read, meant)) continue;
    if (script.assumed && isOfOtherLevel(script, read, meant)) continue;
    if (meant ? present.has(meant) : servesMore(script, read, present)) continue;
    const tools = toolsFor(read.path);
    const where =
      read.path.length > 1 && tools
        ? `${event} for ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(tools)}`
        : event;
    const advice = meant
      ? `It is ${meant}.`
      : absence.siblings.length > 0
        ? `It has ${listOf(absence.siblings)}.`
        : read.path.length > 1
          ? `${read.path[0] ?? ''} is a text there.`
          : 'That event is not about a call.';
    const key = read.path.at(-1) ?? '';
    const renamed = meant?.split('.').length === read.path.length ? meant.split('.').at(-1) : undefined;
    // The file's own host may well send this field, so a new name would only move the fault there.
    const { isBorrowed } = script.file.place;
    const fixes = !renamed
      ? []
      : !isBorrowed
        ? replacing(script, read.at, key, renamed)
        : read.path.length > 1
          ? readingEither(script, read.at, key, renamed)
          : [];
    yield {
      at: read.at,
      message: `${host.title} sends no ${name} on ${where}, so this is always empty. ${advice}${isBorrowed && meant ? ' To serve both hosts, read either.' : ''}`,
      fixes,
      mayServeOthers: true,
      // A chain of fallbacks is one fault.
      topic: [name, ...read.alternatives].sort().join(),
    };
  }
  yield* vainSearches(script, payloads);
  yield* objectsAsText(script, handled);
  yield* misreadTranscript(script);
}

/** A timestamp serves for that only in a script that names a host which sends one. */
function tellsHostsApart(script: HookScript, field: string): boolean {
  if (field !== 'timestamp') return CURSOR_FIELDS.has(field);
  return Object.values(HOSTS).some(
    ({ id, hookFacts }) =>
      Object.values(hookFacts.payloads?.events ?? {}).some((fields) => fields?.includes(field)) &&
      mentions(script, new RegExp(id, 'i')),
  );
}

/** Under a matcher for all tools, the host's own that the script names, unless it serves those of MCP servers too. */
function handledTools(script: HookScript): string[] | undefined {
  const field = eventFactsOf(script.file, script.hook)?.callFields?.tool ?? 'tool_name';
  const names = script.summary.comparisons.flatMap(({ path, literal }) =>
    path.join() === field ? (toolMeantBy(script.file.host, literal) ?? []) : [],
  );
  return names.length > 0 && !mentions(script, /mcp_/) ? [...new Set(names)] : undefined;
}

/** Of all tools, only the shell could have an exit code. */
function shellAmongAll({ file, hook, event }: HookScript): string[] | undefined {
  const { hookFacts } = file.host;
  const { shell } = hookFacts.toolFor;
  return shell && hookFacts.matches(stringAt(hook.nodes.matcher) ?? '', shell, event) ? [shell] : undefined;
}

/** Whether a field may be read for a tool that the script does not name. */
function mayBeOfOtherTool(script: HookScript, { path: [first, key] }: FieldRead, meant?: string): boolean {
  if (key === undefined) return false;
  return (
    (first !== 'tool_response' && !meant) ||
    mentions(script, new RegExp(`["']${key.replace(/\W/g, '.')}["'] in `))
  );
}

/** What stands in for the input may be meant to hold all of it, or only the call. */
function isOfOtherLevel({ file, event }: HookScript, { path }: FieldRead, meant?: string): boolean {
  const fields = file.host.hookFacts.payloads?.events[event];
  return path.length === 1
    ? meant?.startsWith('tool_input.') === true
    : fields?.includes(path[1] ?? '') === true;
}

function* misreadTranscript({ file: { host }, summary }: HookScript): Generator<ScriptFault> {
  const { transcriptMessageKey: inner } = host.hookFacts;
  const reads = summary.transcriptReads;
  if (!inner || reads.some(({ key }) => key === inner)) return;
  for (const { key, at } of reads) {
    const message = key
      ? `${key} is always empty, as ${host.title}'s transcript has none at the top of a record. It is ${inner}.${key}.`
      : `The transcript is not one JSON value: ${host.title} writes a record on each line. Parse it line by line.`;
    if (key ? key === 'role' || key === 'content' : reads.every((read) => !read.key))
      yield { at, message, mayServeOthers: true, topic: 'transcript' };
  }
}

/** A search can find a key at any depth, so only the names that people are known to mistake count. */
function* vainSearches(script: HookScript, payloads: PayloadFacts): Generator<ScriptFault> {
  const { summary, event, file } = script;
  const fields = payloads.events[event] ?? [];
  const shapes = fields.includes('tool_input') ? toolsOf(script)?.map((tool) => payloads.tools[tool]) : [];
  if (fields.length === 0 || !shapes || shapes.includes(undefined)) return;
  const keys = [...fields, ...shapes.flatMap((shape) => [shape?.input ?? [], shape?.response ?? []].flat())];
  const sought = [...summary.searches.map(({ key }) => key), ...summary.fields.flatMap(({ path }) => path)];
  for (const { key, at } of summary.searches) {
    const likes = SYNONYMS.filter((group) => group.includes(key)).flat();
    const meant = likes.filter((name) => keys.includes(name));
    const isRead = summary.fields.some(({ path }) => path.includes(key));
    if (likes.length === 0 || isRead || meant.some((name) => sought.includes(name))) continue;
    const advice = meant[0] ? ` It is ${meant[0]}.` : '';
    const message = `${file.host.title} sends no ${key} on ${event}, so this finds nothing.${advice}`;
    yield { at, message, mayServeOthers: true, topic: key };
  }
}

/** The short names are the common ones. */
function listOf(names: readonly string[]): string {
  const listed = names.toSorted((a, b) => a.length - b.length).slice(0, MAX_LISTED);
  return listed.sort().join(', ') + (names.length > MAX_LISTED ? ' and more' : '');
}

/** Even where an event's fields are not known, it has no call unless it is about one. */
function absentCall({ file, hook, event }: HookScript, [first = '']: readonly string[]): Absence | undefined {
  if (file.host.hookFacts.payloads?.events[event] ?? eventFactsOf(file, hook)?.aboutCall) return undefined;
  return /^tool_(name|input|response)$/.test(first) ? { path: [first], siblings: [] } : undefined;
}

function absenceIn(
  payloads: PayloadFacts,
  event: string,
  tools: readonly string[] | undefined,
  [first = '', second]: readonly string[],
): Absence | undefined {
  const fields = payloads.events[event];
  if (!fields) return undefined;
  if (!fields.includes(first)) return isOfSession(first) ? undefined : { path: [first], siblings: fields };
  const part = /^tool(_input|Args)$/.test(first)
    ? 'input'
    : first === 'tool_response'
      ? 'response'
      : undefined;
  if (!part || second === undefined || !tools) return undefined;
  const shapes = tools.map((tool) => payloads.tools[tool]?.[part]);
  if (shapes.includes(undefined)) return undefined;
  const siblings = [...new Set(shapes.flatMap((shape) => (typeof shape === 'object' ? shape : [])))];
  return siblings.includes(second) ? undefined : { path: [first, second], siblings };
}

/** A field that some host sends with all kinds of events, or about an MCP server, may come with any. */
function isOfSession(field: string): boolean {
  return (
    field.startsWith('mcp_') ||
    Object.values(HOSTS).some(({ hookFacts }) => {
      const events = Object.values(hookFacts.payloads?.events ?? {}).filter((fields) =>
        fields?.includes(field),
      );
      return (
        field !== 'timestamp' &&
        events.some((fields) => fields?.includes('tool_name')) &&
        events.filter((fields) => !fields?.includes('tool_name')).length > 2
      );
    })
  );
}

function meantBy(script: HookScript, { path }: FieldRead, { siblings }: Absence): string | undefined {
  const key = path.at(-1) ?? '';
  const like = (names: readonly string[]): string | undefined =>
    nearest(key, names) ??
    SYNONYMS.filter((group) => group.includes(key))
      .flat()
      .find((name) => names.includes(name));
  const tools = script.file.host.hookFacts.payloads?.tools ?? {};
  const inputs = (toolsOf(script) ?? Object.keys(tools)).flatMap((tool) => tools[tool]?.input ?? []);
  if (path.length === 1 && siblings.includes('tool_input') && inputs.includes(key))
    return `tool_input.${key}`;
  const sibling = like(siblings);
  return sibling && [...path.slice(0, -1), sibling].join('.');
}

/** Whether the script is written for other events or tools as well, which have the field. */
function servesMore(
  { file }: HookScript,
  { path: [first = '', second] }: FieldRead,
  present: ReadonlySet<string>,
): boolean {
  if (second !== undefined)
    return first === 'tool_input' && [...present].some((other) => other.startsWith('tool_input.'));
  return (
    present.has('hook_event_name') &&
    Object.values(file.host.hookFacts.payloads?.events ?? {}).some((fields) => fields?.includes(first))
  );
}
