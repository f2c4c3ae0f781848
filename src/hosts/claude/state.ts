// What the host remembers between sessions.
import { join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { MEGABYTE } from '../../platform/disk';
import { asFields, type Fields } from '../../platform/unknown';
import type { ProjectContext } from '../host';

/** The file keeps a history, and grows far past any settings file. */
const MAX_BYTES = 100 * MEGABYTE;

interface State {
  readonly trustedFolders: Fields;
  /** By the skill's name, over all projects. */
  readonly skillUsage: Fields;
}

export function stateOf({ environment, disk }: ProjectContext): State {
  const path = join(environment.variables.CLAUDE_CONFIG_DIR || environment.home, '.claude.json');
  return disk.summary(path, MAX_BYTES, summarise);
}

function summarise(text: string): State {
  const { projects, skillUsage } = asFields(jsonValue(text));
  const trusted = Object.entries(asFields(projects)).filter(
    ([, project]) => asFields(project).hasTrustDialogAccepted,
  );
  return {
    trustedFolders: Object.fromEntries(trusted.map(([folder]) => [folder, true])),
    skillUsage: asFields(skillUsage),
  };
}
