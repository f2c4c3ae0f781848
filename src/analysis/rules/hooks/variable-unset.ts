import { Excerpt } from '../../../formats/shell/excerpt';
import type { VariableUse } from '../../../formats/shell/model';
import { HOSTS } from '../../../hosts';
import type { Hook, InventoryFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Fix, Problem, Rule } from '../rule';
import { fix, guess } from './support/fixes';
import { alsoBlocks, isSetInSettings, launchesByVariable, NOT_FOUND, ownRoot } from './support/launches';
import { hasUnknown, scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';

type VariableFault = Pick<Problem, 'message' | 'fixes'> & { readonly isRefused?: boolean };

export const variableUnset: Rule = {
  id: 'variable-unset',
  *check(file, inventory) {
    for (const hook of file.hooks) {
      const launches = launchesByVariable(hook);
      for (const use of hook.variables) {
        const verdict = use.hasFallback ? undefined : judge(file, hook, use);
        if (!verdict || (!verdict.isRefused && isSetInSettings(file, inventory, use.name))) continue;
        const { isRefused, ...problem } = verdict;
        const severity = isRefused || launches.has(use) ? 'error' : 'warning';
        const launch = launches.get(use);
        const blocks =
          launch && !isRefused
            ? alsoBlocks(file, { hook, launch }, launch.interpreter?.exitIfMissing ?? NOT_FOUND)
            : '';
        const message = problem.message + blocks;
        yield {
          severity,
          span: use.source.span,
          hooks: [hook],
          ...problem,
          message,
          isSuspect: severity === 'warning',
        };
      }
    }
    yield* scriptProblems(file, inventory, faultsInScripts);
  },
};

function* faultsInScripts(script: HookScript): Generator<ScriptFault> {
  const { file, hook, summary, inventory } = script;
  const { onlyInInput, set } = file.host.hookFacts.variables;
  for (const { name, at, alternatives, hasDefault, isTested } of summary.variables) {
    const field = onlyInInput.get(name);
    const isInCommand = hook.variables.some((use) => use.name === name && !use.hasFallback);
    // A default or a test stands in well for a folder, but not for what only the event can tell.
    if (isInCommand || ((hasDefault || isTested) && !field) || isSetInSettings(file, inventory, name))
      continue;
    if ([...alternatives].some((other) => !other.startsWith('$') || set.has(other.slice(1)))) continue;
    if (field && summary.fields.some(({ path }) => path.join('.') === field)) continue;
    // Any other name may be the script's own setting, or be set by code that cannot be read.
    const isHosts = Object.keys(HOSTS).some((id) => name.startsWith(`${id.toUpperCase()}_`));
    if (!isHosts && (!field || hasUnknown(summary, 'code'))) continue;
    const message = judge(file, hook, { name, source: new Excerpt(name) })?.message;
    if (message) yield { at, message, mayServeOthers: true, topic: name };
  }
}

function judge(
  file: InventoryFile,
  hook: Hook,
  { name, source }: Pick<VariableUse, 'name' | 'source'>,
): VariableFault | undefined {
  const { title, hookFacts } = file.host;
  const {
    set,
    root = '',
    project = '',
    projectWord,
    mistakenForProject = [],
    pluginOnly,
    runsWithoutPlugin,
    mistakenForRoot,
    onlyInInput,
  } = hookFacts.variables;
  const hasRoot = ownRoot(file, hook) !== undefined;
  const rename = (other: string): Parameters<typeof fix> => [
    file,
    `Change to ${other}`,
    source.replaceWith(source.text.replace(name, other)),
  ];
  const toProject = (): Fix[] =>
    project
      ? guess(...rename(project))
      : guess(file, `Change to ${projectWord}`, source.replaceWith(projectWord));
  if (pluginOnly.includes(name) && (name === root ? !hasRoot : !file.place.plugin)) {
    const isRefused = !runsWithoutPlugin && source.text === `\${${name}}`;
    const result = isRefused ? 'refuses to run this hook' : 'leaves it empty here';
    const message = `${name} is set only for the hooks of a plugin, and ${title} ${result}. Start from ${project || projectWord} instead.`;
    return { message, isRefused, fixes: toProject() };
  }
  if (hook.line && /^\$\{\w+\./.test(source.text)) {
    // The host itself stops a plugin's hook; any other is stopped by the shell.
    const blocks = (file.place.plugin ?? hookFacts.shell === 'bash') ? '' : alsoBlocks(file, { hook }, 2);
    const message = `${source.text} is not filled in by ${title} in a shell command, so this hook fails.${blocks} Read the value from the JSON on standard input${file.place.plugin ? '; a plugin\'s option can go in "args"' : ''}.`;
    return { message, isRefused: true };
  }
  const field = onlyInInput.get(name);
  if (field) {
    const message = `${name} is not set by ${title}, so it is always empty. The value is .${field} in the JSON on standard input.`;
    return {
      message,
      fixes: guess(
        file,
        `Read .${field} with jq`,
        canReadInput(file, hook) ? source.replaceWith(`$(jq -r .${field})`) : undefined,
      ),
    };
  }
  if (set.has(name) || pluginOnly.includes(name)) return undefined;
  if (mistakenForProject.includes(name) || isMistakenForProject(name, project))
    return {
      message: `${name} is not set by ${title}, so it is empty. Use ${project || projectWord}.`,
      fixes: toProject(),
    };
  const meant = mistakenForRoot.includes(name) ? (hasRoot ? root : project) : nearest(name, [project, root]);
  if (!meant) return undefined;
  const offer = meant === project && mistakenForRoot.includes(name) ? guess : fix;
  return {
    message: `${name} is not set by ${title} for hooks, so it is empty. Use ${meant}.`,
    fixes: offer(...rename(meant)),
  };
}

/** VS Code's name for the folder, or the host's own with another last word. */
function isMistakenForProject(name: string, project: string): boolean {
  return name === 'workspaceFolder' || name.replace(/_(ROOT|PATH|FOLDER)$/, '_DIR') === project;
}

/** Standard input can be read only once. */
function canReadInput({ host }: InventoryFile, { line, variables }: Hook): boolean {
  const { onlyInInput } = host.hookFacts.variables;
  return line !== undefined && variables.filter(({ name }) => onlyInInput.has(name)).length === 1;
}
