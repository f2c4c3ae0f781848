// A host that switches git's hooks off means it, so Tackle does not run the user's, and does not commit past them.
import { join } from 'node:path';
import { unmaskedGitVariables } from '../../../hosts/agent-shell';
import { Disk } from '../../../platform/disk';
import { currentEnvironment, type Variables } from '../../../platform/environment';
import { repositoryOf } from '../../../platform/git/repository';
import { HOOKS_FOLDER } from '../../../platform/layout';
import { isExecutable } from '../../../platform/programs';

const OWN_SCRIPT = `${HOOKS_FOLDER}/pre-commit.cjs`;
const MAY_REFUSE = ['pre-commit', 'prepare-commit-msg', 'commit-msg'];

export interface MaskedHooks {
  /** The names of those that do more than run Tackle. */
  readonly users: readonly string[];
  /** Tackle's script, if git would have run it. */
  readonly ownScript?: string;
}

/** The hooks that git would run for a commit, were it not for these variables. */
export function maskedHooks(project: string, variables: Variables): MaskedHooks {
  const unmasked = unmaskedGitVariables(variables);
  const folder = unmasked && repositoryOf(project, unmasked)?.hooksFolder;
  if (!folder) return { users: [] };
  const disk = new Disk();
  const commandsOf = (name: string): string[] =>
    isExecutable(join(folder, name), currentEnvironment(), disk)
      ? (disk.readText(join(folder, name))?.text ?? name)
          .split('\n')
          .filter((line) => !/^\s*(#|$)/.test(line))
      : [];
  const isOwn = (line: string): boolean => line.includes(OWN_SCRIPT);
  return {
    users: MAY_REFUSE.filter((name) => !commandsOf(name).every(isOwn)),
    ownScript: commandsOf('pre-commit').some(isOwn) ? join(project, OWN_SCRIPT) : undefined,
  };
}
