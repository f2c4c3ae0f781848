// A host's shell may also hide git's system settings, where Git for Windows keeps its line ends and its large-file filter.
import { unmaskedGitVariables } from '../../../hosts/agent-shell';
import type { Variables } from '../../../platform/environment';
import { joinNul, runGit } from '../../../platform/git/run';

/** The variables with the hidden `core.autocrlf` back in, which runs no program. */
export function withLineEndSetting(root: string, variables: Variables): Variables {
  const value = hiddenSetting(root, variables, 'core.autocrlf');
  if (!value) return variables;
  const index = Number(variables.GIT_CONFIG_COUNT);
  return {
    ...variables,
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: 'core.autocrlf',
    [`GIT_CONFIG_VALUE_${index}`]: value,
  };
}

/** A filter, such as `lfs`, that one of these files should pass through and here would not. */
export function hiddenFilter(
  root: string,
  variables: Variables,
  paths: readonly string[],
): string | undefined {
  if (!unmaskedGitVariables(variables)) return undefined;
  const stdin = joinNul(paths);
  const fields = runGit(root, ['check-attr', '-z', '--stdin', 'filter'], { variables, stdin })
    ?.toString()
    .split('\0');
  const filters = new Set(fields?.filter((_, index) => index % 3 === 2));
  return [...filters].find((name) =>
    ['clean', 'process'].some((key) => hiddenSetting(root, variables, `filter.${name}.${key}`)),
  );
}

function hiddenSetting(root: string, variables: Variables, key: string): string | undefined {
  const valueWith = (given: Variables): string | undefined =>
    runGit(root, ['config', key], { variables: given })?.toString().trim();
  const unmasked = unmaskedGitVariables(variables);
  return unmasked && valueWith(variables) === undefined ? valueWith(unmasked) : undefined;
}
