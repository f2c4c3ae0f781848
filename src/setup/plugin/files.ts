import { hostWith } from '../../hosts';
import type { PluginContents } from '../../hosts/publishing';
import type { Trigger } from '../../hosts/wiring';
import {
  componentsOf,
  GUARD,
  LAUNCHER,
  PACKS,
  READER,
  RUNNER,
  type Component,
} from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { sharedTriggers } from '../components/handlers';
import { versionIn } from '../components/runtime';
import { templateOf } from '../components/template';

export const PLUGIN = 'tackle';
export const PLUGIN_HOST = hostWith('publishing');
export const PLUGINS_READER = PLUGIN_HOST.publishing.agentName(PLUGIN, READER);

const ABOUT = {
  name: PLUGIN,
  description: 'Records what the agent does, and gives it tasks, a map of the code and handoffs.',
  author: { name: 'Tackle' },
  license: 'MIT',
};

const README = `# Tackle

${ABOUT.description} It makes no network call.

This plugin holds Tackle's skills and its read-only agent, and says which event calls \`tackle hook\`. The logic is in
Tackle's runtime, which the VS Code extension, \`tackle install\` or \`tackle plugin\` puts in your home folder.
Without the runtime, the hooks do nothing. They write only to \`.tackle/state/\`, which git ignores.
`;

/** The workflow runs a project's commands and makes commits, which takes an install in that project. */
export const IN_PLUGIN = componentsOf({
  packs: Object.keys(PACKS).filter((pack) => pack !== 'workflow'),
  hosts: { [PLUGIN_HOST.id]: true },
}).filter((component) => component !== RUNNER);

type Package = Pick<SetupContext, 'disk' | 'packageRoot'>;

export function pluginFiles(from: Package): Map<string, string> {
  return PLUGIN_HOST.publishing.pluginFiles(contentsOf(from)).set('README.md', README);
}

export function repositoryFiles(from: Package): Map<string, string> {
  return PLUGIN_HOST.publishing.repositoryFiles(contentsOf(from));
}

function contentsOf(from: Package): PluginContents {
  return {
    about: ABOUT,
    version: versionIn(from.disk, from.packageRoot),
    triggers: triggersOf(IN_PLUGIN),
    templates: IN_PLUGIN.filter(({ kind }) => kind !== 'hook').map((component) => ({
      ...component,
      path: component.template.replace('skill-templates/', ''),
      text: templateOf(from, component).text,
    })),
    launcher: LAUNCHER,
    reader: { name: READER, guard: GUARD.id },
  };
}

/** One for each event. */
function triggersOf(components: readonly Component[]): Trigger[] {
  const shared = sharedTriggers(PLUGIN_HOST);
  const byEvent = components
    .flatMap(({ triggers }) => triggers)
    .flatMap((trigger) => {
      const event = PLUGIN_HOST.wiring.eventFor(trigger);
      return event ? [[event, shared.get(event) ?? trigger] as const] : [];
    });
  return [...new Map(byEvent).values()];
}
