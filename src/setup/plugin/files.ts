import { basename } from 'node:path';
import type { Fields } from '../../platform/unknown';
import { componentsOf, GUARD, LAUNCHER, PACKS, READER, type Component } from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { versionIn } from '../components/runtime';
import { templateOf } from '../components/template';
import { handlerRunning, wiring } from '../../hosts/claude/wiring';
import type { Trigger } from '../../hosts/wiring';

export const PLUGIN = 'tackle';
/** The host puts the plugin's name before that of its agent. */
export const PLUGINS_READER = `${PLUGIN}:${READER}`;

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
  hosts: { claude: true },
});

type Package = Pick<SetupContext, 'disk' | 'packageRoot'>;

/** A plugin that is its own marketplace, as texts by their paths. */
export function pluginFiles(from: Package): Map<string, string> {
  const version = versionIn(from.disk, from.packageRoot);
  const copies = IN_PLUGIN.filter(({ kind }) => kind !== 'hook').map(
    (component) => [placeOf(component), forPlugin(templateOf(from, component).text)] as const,
  );
  return new Map([
    ['.claude-plugin/plugin.json', json({ ...ABOUT, version })],
    ['.claude-plugin/marketplace.json', marketplaceFor('./')],
    ['hooks/hooks.json', json({ hooks: hookTable(`skills/${LAUNCHER}`) })],
    ['README.md', README],
    ...copies,
  ]);
}

/** What makes Tackle's repository a marketplace, whose plugin is the folder of templates. */
export function repositoryFiles(from: Package): Map<string, string> {
  const version = versionIn(from.disk, from.packageRoot);
  const stubs = new Map<string, string>();
  const pathsOf = (kind: Component['kind']): string[] =>
    IN_PLUGIN.filter((each) => each.kind === kind).map((component) => {
      const path = component.template.replace('skill-templates/', '');
      const stub = stubFor(component, templateOf(from, component).text);
      if (stub) stubs.set(`skill-templates/.claude-plugin/${path}`, stub);
      return `./${stub ? '.claude-plugin/' : ''}${path.replace('/SKILL.md', '')}`;
    });
  const parts = { skills: pathsOf('skill'), agents: pathsOf('agent'), hooks: hookTable(LAUNCHER) };
  return new Map([
    ['.claude-plugin/marketplace.json', marketplaceFor('./skill-templates')],
    ['skill-templates/.claude-plugin/plugin.json', json({ ...ABOUT, version, ...parts })],
    ...stubs,
  ]);
}

/** For a template whose frontmatter must differ in a plugin: that frontmatter, and a line that fetches the rest. */
function stubFor({ id, kind }: Component, template: string): string | undefined {
  if (forPlugin(template) === template) return undefined;
  const text = forPlugin(template).replace(/^# @tackle-version.*/m, '# Made by `npm run marketplace`.');
  if (kind === 'agent') return text.replace(/\n---\n[^]*/, '\n---\n\nRead and report. Change nothing.\n');
  const steps = `node "\${CLAUDE_PLUGIN_ROOT}/.claude-plugin/steps.cjs" "\${CLAUDE_PLUGIN_ROOT}" ${id}`;
  const source = `\${CLAUDE_PLUGIN_ROOT}/${id}/SKILL.md`;
  const fallback = `If a policy has kept the steps from showing above, read them in \`${source}\`.`;
  return text
    .replace(/(?<=\$ARGUMENTS\n)[^]*/, () => `\n!\`${steps}\`\n\n${fallback}\n`)
    .replace('allowed-tools:\n', (key) => `${key}  - Bash(${steps})\n  - Read(/${source})\n`)
    .replaceAll('${CLAUDE_SKILL_DIR}/..', () => '${CLAUDE_PLUGIN_ROOT}');
}

function marketplaceFor(source: string): string {
  const { name, description, author } = ABOUT;
  return json({ name, description, owner: author, plugins: [{ name, description, source }] });
}

/** Each script has an entry of its own, since the host caps what one hook may say. */
function hookTable(launcher: string): Fields {
  const commandFor = ({ id }: Component, { event }: Trigger): string =>
    `node "\${CLAUDE_PLUGIN_ROOT}/${launcher}" hook --provider claude --event ${event} --script ${id}`;
  const guarded: Trigger = { event: 'PreToolUse' };
  const onlyInReader = `event=$(cat); case $event in *'"agent_type":"${PLUGINS_READER}"'*) ;; *) exit 0;; esac`;
  const table: Record<string, Fields[]> = {};
  const add = (trigger: Trigger, command: string): void => {
    (table[trigger.event] ??= []).push({ hooks: [handlerRunning(command, trigger)] });
  };
  for (const component of IN_PLUGIN)
    for (const trigger of component.triggers.filter(wiring.eventFor))
      add(trigger, commandFor(component, trigger));
  add(guarded, `${onlyInReader}; printf %s "$event" | ${commandFor(GUARD, guarded)}`);
  return table;
}

function placeOf({ kind, template }: Component): string {
  return kind === 'agent' ? `agents/${basename(template)}` : template.replace('skill-templates', 'skills');
}

/** The host ignores the hooks of a plugin's agent. */
function forPlugin(text: string): string {
  return text
    .replace(`\nagent: ${READER}\n`, `\nagent: ${PLUGINS_READER}\n`)
    .replace(/^hooks:\n( .*\n)+/m, '');
}

function json(value: Fields): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
