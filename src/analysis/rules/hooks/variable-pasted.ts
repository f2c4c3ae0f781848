import type { Hook, InventoryFile } from '../../inventory/model';
import type { Problem, Rule } from '../rule';
import { fix } from './support/fixes';
import { alsoBlocks, launchesByVariable, NOT_FOUND } from './support/launches';

export const variablePasted: Rule = {
  id: 'variable-pasted',
  *check(file) {
    for (const hook of file.hooks) {
      yield* quotedTwice(file, hook);
      if (file.host.hookFacts.variables.fillsDefaults) yield* defaulted(file, hook);
    }
  },
};

function* quotedTwice(file: InventoryFile, hook: Hook): Iterable<Problem> {
  const { title, hookFacts } = file.host;
  for (const use of hook.variables) {
    const { name, source, isQuoted, splits } = use;
    const value = hook.shell.variables[name];
    if (
      !isQuoted ||
      value === undefined ||
      source.text !== `$${name}` ||
      !hookFacts.variables.pasted?.includes(name)
    )
      continue;
    const launch = /\s/.test(value) ? launchesByVariable(hook).get(use) : undefined;
    const result = launch
      ? `so this hook cannot start here, where the path has a space.${alsoBlocks(file, { hook, launch }, launch.interpreter?.exitIfMissing ?? NOT_FOUND)}`
      : 'so between quotes it goes wrong wherever the path has a space.';
    const braced = `\${${name}}`;
    yield {
      severity: launch ? 'error' : 'warning',
      isSuspect: true,
      span: source.span,
      hooks: [hook],
      message: `${source.text} gets quotes of its own from ${title}, ${result} Write ${braced}.`,
      fixes: fix(file, `Change to ${braced}`, source.replaceWith(splits ? `"${braced}"` : braced)),
    };
  }
}

/** A default for a variable that the command sets itself. */
function* defaulted({ host }: InventoryFile, hook: Hook): Iterable<Problem> {
  const { line } = hook;
  if (!line?.text.includes(':-')) return;
  const assigned = new Set(line.text.match(/\b\w+(?==)/g));
  for (const { 0: whole, 1: name = '', index } of line.text.matchAll(/\$\{(\w+):-[^}$]*\}/g)) {
    if (!assigned.has(name) || line.text.slice(0, index).replace(/"$/, '').endsWith(`${name}=`)) continue;
    yield {
      severity: 'warning',
      isSuspect: true,
      span: line.slice(index, index + whole.length).span,
      hooks: [hook],
      message: `It is filled in too early: ${host.title} takes it from its own environment before the command runs, so it never sees the ${name} that the command sets. Move the code to a script.`,
    };
  }
}
