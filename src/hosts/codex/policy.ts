// What an administrator has set for the machine.
import { join } from 'node:path';
import type { ConfigSource, Layout, ProjectContext } from '../host';
import { systemFolder } from '../system';
import { CONFIG_FORMAT, HOOKS_FORMAT } from './hook-facts';

export interface Policy {
  /** Their hooks need no approval. */
  readonly places: readonly ConfigSource[];
  readonly requirements: readonly ConfigSource[];
  /** The files that overrule the user's and the project's, the strongest first. */
  readonly overrides: readonly ConfigSource[];
  /** The files that those overrule. */
  readonly defaults: readonly ConfigSource[];
}

export function policyOf({ environment }: ProjectContext, skills: Layout): Policy {
  const folder = systemFolder(environment, {
    linux: '/etc/codex',
    darwin: '/etc/codex',
    win32: join(environment.variables.ProgramData ?? 'C:\\ProgramData', 'OpenAI/Codex'),
  });
  if (!folder) return { places: [], requirements: [], overrides: [], defaults: [] };
  const at = (name: string, format = CONFIG_FORMAT): ConfigSource => ({
    kind: 'settings',
    path: join(folder, name),
    scope: 'managed',
    format,
  });
  const [requirements, defaults] = [[at('requirements.toml')], [at('config.toml')]];
  const overrides = [...requirements, at('managed_config.toml')];
  return {
    places: [
      ...overrides,
      ...defaults,
      at('hooks.json', HOOKS_FORMAT),
      { kind: 'skills', path: join(folder, 'skills'), scope: 'managed', layout: skills },
    ],
    requirements,
    overrides,
    defaults,
  };
}
