// The permission rules that the host skips, or that cannot match.
import { asFields, asList, type Fields } from '../../platform/unknown';
import type { ValueFault } from '../settings-format';
import generated from './generated/tools.json';
import { currentNames, tools } from './hook-facts/tools';

interface PermissionRule {
  readonly list: string;
  readonly tool: string;
  /** What stands between the parentheses. */
  readonly pattern?: string;
}

/** What is wrong, and the rule that was meant, if that is plain. */
type Flaw = readonly [why: string, meant?: string];

const LOSSES = {
  allow: 'so it allows nothing',
  ask: 'so you are not asked',
  deny: 'so the call is not denied',
};
/** The tools whose rules hold a path, each with the tool whose rules the host really looks at. */
const PATH_TOOLS = new Map(
  Object.entries({
    Read: 'Read',
    Glob: 'Read',
    Edit: 'Edit',
    Write: 'Edit',
    MultiEdit: 'Edit',
    NotebookEdit: 'Edit',
  }),
);

export function* permissionFaults({ permissions }: Fields): Iterable<ValueFault> {
  for (const [list, loss] of Object.entries(LOSSES)) {
    for (const [index, written] of asList(asFields(permissions)[list]).entries()) {
      const rule = typeof written === 'string' ? readRule(list, written) : undefined;
      const skipped: Flaw | undefined = rule
        ? whySkipped(rule)
        : ['a rule is written as Tool or Tool(pattern)'];
      const [why, meant] = skipped ?? (rule && whyIdle(rule)) ?? [];
      if (why === undefined) continue;
      yield {
        path: ['permissions', list, index],
        severity: skipped ? 'error' : 'warning',
        message: `${skipped ? `Claude Code skips this rule, ${loss}` : 'This rule never matches'}: ${why}.${meant ? ` Write "${meant}".` : ''}`,
        meant,
      };
    }
  }
}

/** Whether a rule in this list can match anything. */
export function isHeeded(list: string, written: string): boolean {
  const rule = readRule(list, written);
  return rule !== undefined && !whySkipped(rule) && !whyIdle(rule);
}

function readRule(list: string, written: string): PermissionRule | undefined {
  const [, tool, pattern] = /^([^()]+)(?:\((.*)\))?$/s.exec(written) ?? [];
  return tool?.trim() ? { list, tool, pattern } : undefined;
}

function whySkipped({ list, tool, pattern }: PermissionRule): Flaw | undefined {
  const isMcp = tool.startsWith('mcp__');
  if (pattern === '') return ['its parentheses are empty', tool];
  if (list === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool))
    return ['to allow, a * may stand for tools only after mcp__server__'];
  if (
    isMcp &&
    pattern !== undefined &&
    (list === 'allow' || !/^mcp__.+__[^*]+$/.test(tool) || !/.:./.test(pattern))
  )
    return [
      'an MCP rule takes parentheses only to deny or ask for one tool, as in mcp__server__tool(name:value)',
    ];
  if (/^[a-z][^_]*$/.test(tool)) {
    const meant = [...tools.keys()].find((name) => name.toLowerCase() === tool.toLowerCase());
    return ["a tool's name starts with a capital", meant && withPattern(meant, pattern)];
  }
  return pattern === undefined || pattern === '*' ? undefined : flawOfPattern(tool, pattern);
}

function flawOfPattern(tool: string, pattern: string): Flaw | undefined {
  if (tool === 'Bash' && pattern === ':*') return ['a command must stand before :*'];
  if (tool === 'WebSearch' && /[*?]/.test(pattern)) return ['WebSearch takes no * or ?'];
  if (tool === 'WebFetch' && (!pattern.startsWith('domain:') || pattern.includes('://'))) {
    const host = /^(?:domain:)?(?:\w+:\/\/)?([\w*-]+\.[\w.-]+)(?:\/\*?)?$/.exec(pattern)?.[1];
    return ['WebFetch takes domain: and the name of a host', host && `WebFetch(domain:${host})`];
  }
  return PATH_TOOLS.has(tool) && tool !== 'MultiEdit' && pattern.includes(':*')
    ? [':* is for commands. In a path, use * or **']
    : undefined;
}

function whyIdle({ list, tool, pattern }: PermissionRule): Flaw | undefined {
  // A rule that allows too little does no harm: the user is asked.
  if (list === 'allow') return undefined;
  const heeded = PATH_TOOLS.get(tool) ?? tool;
  if (heeded !== tool && pattern !== undefined && pattern !== '*')
    return [`paths are checked only against ${heeded} rules`, withPattern(heeded, pattern)];
  if (tool === 'Bash' && pattern?.startsWith('command:'))
    return ['the pattern is the command itself', withPattern(tool, pattern.replace('command:', ''))];
  if (tools.has(tool) || currentNames.has(tool) || generated.retired.includes(tool) || /[_*]/.test(tool))
    return undefined;
  return [
    `Claude Code has no tool named "${tool}"`,
    tools.has(tool.trim()) ? withPattern(tool.trim(), pattern) : undefined,
  ];
}

function withPattern(tool: string, pattern: string | undefined): string {
  return pattern === undefined ? tool : `${tool}(${pattern})`;
}
