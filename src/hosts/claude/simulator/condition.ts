// A handler's `if`, which is one permission rule: `Tool` or `Tool(pattern)`.
import { minimatch } from 'minimatch';
import { join, resolve } from 'node:path';
import { readCommandLine } from '../../../formats/shell/command-line';
import { attempt } from '../../../platform/errors';
import { projectRelative } from '../../../platform/paths';
import type { ProjectContext } from '../../host';
import { fitsWildcards } from '../../patterns';
import type { CallSpec } from '../../simulator';
import { namesOf } from '../hook-facts/tools';

export const FILE_TOOLS = ['Read', 'Edit', 'Write', 'NotebookEdit'];

/** The programs that the host looks through, to the command that they start. A shell is not among them. */
const WRAPPERS = /^(timeout|time|nice|nohup|command|env|exec|xargs|sudo)$/;
const WRAPPER_OPTION = /^(-|\d|\w+=)/;

export function readCondition(condition: string): { tool?: string; pattern?: string } {
  const [, tool, pattern] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(condition.trim()) ?? [];
  return { tool, pattern: pattern === '*' || pattern === '' ? undefined : pattern };
}

export function meets(condition: string, call: CallSpec, context: ProjectContext): boolean | undefined {
  const { tool, pattern } = readCondition(condition);
  if (tool === undefined || !namesTool(tool, call.tool)) return false;
  if (pattern === undefined) return true;
  const { argument } = call;
  if (argument === undefined) return undefined;
  if (FILE_TOOLS.includes(call.tool)) return coversPath(pattern, argument, context);
  if (call.tool === 'Skill' || call.tool === 'Agent') return pattern === argument;
  if (call.tool === 'WebFetch')
    return fitsWildcards(pattern, `domain:${attempt(() => new URL(argument).hostname) ?? ''}`);
  if (call.tool !== 'Bash') return undefined;
  const { commands, expansions } = readCommandLine(argument);
  if (
    commands.flatMap(({ words }) => unwrapped(words)).some((words) => coversCommand(pattern, words.join(' ')))
  )
    return true;
  // Where a variable hides what a line will run, the host runs the hook. With a nested command it only sometimes does.
  if (expansions.some((each) => /^\$(?!\(|HOME$)/.test(each))) return true;
  return expansions.some((each) => each !== '$HOME') ? undefined : false;
}

export function isMetOnlyInWrapper(condition: string, line: string): boolean {
  const { pattern = '*' } = readCondition(condition);
  const forms = readCommandLine(line).commands.map(({ words }) =>
    unwrapped(words).map((each) => coversCommand(pattern, each.join(' '))),
  );
  return forms.flat().includes(true) && !forms.some(([outermost]) => outermost);
}

/** A command, and each that it starts as a wrapper. */
export function unwrapped(words: readonly string[], wrappers = WRAPPERS): (readonly string[])[] {
  const start = words.findIndex((word, index) => index > 0 && !WRAPPER_OPTION.test(word));
  return wrappers.test(words[0] ?? '') && start > 0
    ? [words, ...unwrapped(words.slice(start), wrappers)]
    : [words];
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
export function coversCommand(pattern: string, command: string): boolean {
  const spaced = pattern.replace(/:\*$/, ' *');
  return fitsWildcards(spaced, command) || spaced === `${command} *`;
}
