// A handler's `if`, which is one permission rule: `Tool` or `Tool(pattern)`.
import { minimatch } from 'minimatch';
import { join, resolve } from 'node:path';
import { projectRelative } from '../../../platform/paths';
import type { CallSpec, ConditionContext } from '../../simulator';
import type { ProjectContext } from '../../host';
import { fitsWildcards } from '../../patterns';
import { namesOf } from '../hook-facts/tools';

export const FILE_TOOLS = ['Read', 'Edit', 'Write', 'NotebookEdit'];

/** Expansions and programs that start others, of which the host looks into some. */
const INDIRECT = /[$`]|(^|[;&|(])\s*(\w*sh +-\w*c|(env|sudo|timeout|time|nice|nohup|xargs|exec|npx|uv) )/;

export function readCondition(condition: string): { tool?: string; pattern?: string } {
  const [, tool, pattern] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(condition.trim()) ?? [];
  return { tool, pattern: pattern === '*' || pattern === '' ? undefined : pattern };
}

export function meets(condition: string, call: CallSpec, context: ConditionContext): boolean | undefined {
  const { tool, pattern } = readCondition(condition);
  if (tool === undefined || !namesTool(tool, call.tool)) return false;
  if (pattern === undefined) return true;
  const { argument } = call;
  if (argument === undefined) return undefined;
  if (FILE_TOOLS.includes(call.tool)) return coversPath(pattern, argument, context);
  if (call.tool === 'Skill' || call.tool === 'Agent') return pattern === argument;
  if (call.tool !== 'Bash') return undefined;
  if (INDIRECT.test(argument)) return undefined;
  return context.commandsIn(argument).some((command) => coversCommand(pattern, command));
}

/** As in .gitignore: a name without a slash counts at any depth, and a folder covers what it holds. */
export function coversPath(pattern: string, path: string, { project, environment }: ProjectContext): boolean {
  const [, anchor = '', rest = ''] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(pattern) ?? [];
  const base = { '//': resolve('/'), '~/': environment.home }[anchor] ?? project;
  const glob = anchor || rest.includes('/') ? rest : `**/${rest}`;
  const relative = projectRelative(base, resolve(project, path));
  return [glob, join(glob, '**')].some((each) =>
    minimatch(relative, each, { dot: true, nobrace: true, windowsPathsNoEscape: true }),
  );
}

function namesTool(written: string, tool: string): boolean {
  if (written.startsWith('mcp__')) return fitsWildcards(written, tool) || tool.startsWith(`${written}__`);
  return namesOf(tool).includes(written);
}

/** `git commit:*` and `git commit *` both cover `git commit` itself. */
function coversCommand(pattern: string, command: string): boolean {
  const spaced = pattern.replace(/:\*$/, ' *');
  return fitsWildcards(spaced, command) || spaced === `${command} *`;
}
