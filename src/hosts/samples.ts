// What the hosts' sample payloads share. All file contents are made up.
import { asFields, asText, type Fields } from '../platform/unknown';
import type { HookFacts, Matcher } from './hook-facts';
import type { CallSpec, SampleRequest } from './simulator';

export const SAMPLE = {
  session: '00000000-0000-4000-8000-000000000000',
  prompt: 'Fix the total.',
  answer: 'The total is fixed.',
  task: 'Find where the total is computed.',
  command: 'git status',
  before: 'total = 1',
  after: 'total = 2',
};

/** A tool, source or the like that the hook's matcher accepts. */
export function subjectFor(
  { event, matcher, tool, agents }: SampleRequest,
  facts: HookFacts,
): string | undefined {
  const { aboutCall, matcher: compared } = facts.events.get(event) ?? {};
  const values = compared?.values.length === 0 ? agents : (compared?.values ?? []);
  const known = [...(aboutCall ? Object.values(facts.toolFor) : []), ...values];
  const candidates = [...known, ...namesSuggestedBy(matcher, facts.readMatcher(matcher, event))];
  return tool ?? candidates.find((name) => facts.matches(matcher, name, event)) ?? known[0];
}

/** The names that a matcher lists, or that its alternatives suggest: `mcp__db__.*` gives `mcp__db__example`. */
export function namesSuggestedBy(matcher: string, read: Matcher): readonly string[] {
  if (read.kind !== 'pattern') return read.kind === 'names' ? read.names : [];
  return matcher
    .replace(/\((?:\?:)?([^|()]*)[^()]*\)/g, '$1')
    .split('|')
    .map((choice) => choice.replace(/(\.|\\w|\[[^\]]*\])[*+]|\*/g, 'example').replace(/[\\^$?]/g, ''))
    .map((name) => (/^mcp__(?!.*__)/.test(name) ? `${name}__example` : name));
}

/** The fields of a tool's input that say what it acts on. */
const ARGUMENTS = [
  'command',
  'file_path',
  'notebook_path',
  'url',
  'pattern',
  'query',
  'skill',
  'subagent_type',
  'agent_name',
  'agent_type',
  'name',
];

/** The fields that matchers are compared with, on events that are about no call. The first that is there counts. */
const SUBJECTS = [
  'notification_type',
  'command_name',
  'mcp_server_name',
  'to_model',
  'load_reason',
  'trigger',
  'source',
  'reason',
  'error',
  'agent_type',
];

export function callIn(payload: Fields): CallSpec | undefined {
  const [tool, input] = [asText(payload.tool_name), asFields(payload.tool_input)];
  const content = firstText(input, ['content', 'new_string', 'new_source']);
  return tool ? { tool, argument: firstText(input, ARGUMENTS), content } : undefined;
}

export function subjectIn(payload: Fields): string | undefined {
  return firstText(payload, SUBJECTS);
}

function firstText(fields: Fields, keys: readonly string[]): string | undefined {
  return keys.map((key) => asText(fields[key])).find(Boolean);
}
