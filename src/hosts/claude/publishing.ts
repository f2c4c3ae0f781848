import type { Fields } from '../../platform/unknown';
import type { PluginContents, PluginTemplate, Publishing } from '../publishing';
import { MANIFEST, PLUGIN_FOLDER } from './config-file';
import { MARKETPLACE, PLUGIN_HOOKS } from './plugins';
import { handlerRunning } from './wiring';

const ROOT = '${CLAUDE_PLUGIN_ROOT}';

export const publishing: Publishing = {
  manifest: MANIFEST,
  agentName: (plugin, agent) => `${plugin}:${agent}`,
  installSteps: (plugin) =>
    `To install it, run \`claude plugin marketplace add\` with that folder, and then \`claude plugin install ${plugin}@${plugin}\`.`,

  pluginFiles(contents) {
    const { about, version, launcher, templates } = contents;
    return new Map([
      [MANIFEST, json({ ...about, version })],
      [MARKETPLACE, marketplaceFor(contents, './')],
      [PLUGIN_HOOKS, json({ hooks: hookTable(contents, `skills/${launcher}`) })],
      ...templates.map(
        ({ kind, path, text }) =>
          [`${kind === 'agent' ? 'agents' : 'skills'}/${path}`, forPlugin(contents, text)] as const,
      ),
    ]);
  },

  repositoryFiles(contents) {
    const { about, version, launcher, templates } = contents;
    const stubs = new Map<string, string>();
    const pathsOf = (kind: string): string[] =>
      templates
        .filter((each) => each.kind === kind)
        .map((template) => {
          const stub = stubFor(contents, template);
          const path = stub ? `${PLUGIN_FOLDER}/${template.path}` : template.path;
          if (stub) stubs.set(`skill-templates/${path}`, stub);
          return `./${path.replace('/SKILL.md', '')}`;
        });
    const parts = {
      skills: pathsOf('skill'),
      agents: pathsOf('agent'),
      hooks: hookTable(contents, launcher),
    };
    return new Map([
      [MARKETPLACE, marketplaceFor(contents, './skill-templates')],
      [`skill-templates/${MANIFEST}`, json({ ...about, version, ...parts })],
      ...stubs,
    ]);
  },
};

/** For a template whose frontmatter must differ in a plugin: that frontmatter, and a line that fetches the rest. */
function stubFor(contents: PluginContents, { id, kind, text: template }: PluginTemplate): string | undefined {
  const adapted = forPlugin(contents, template);
  if (adapted === template) return undefined;
  const text = adapted.replace(/^# @tackle-version.*/m, '# Made by `npm run marketplace`.');
  if (kind === 'agent') return text.replace(/\n---\n[^]*/, '\n---\n\nRead and report. Change nothing.\n');
  const steps = `node "${ROOT}/${PLUGIN_FOLDER}/steps.cjs" "${ROOT}" ${id}`;
  const source = `${ROOT}/${id}/SKILL.md`;
  const fallback = `If a policy has kept the steps from showing above, read them in \`${source}\`.`;
  return text
    .replace(/(?<=\$ARGUMENTS\n)[^]*/, () => `\n!\`${steps}\`\n\n${fallback}\n`)
    .replace('allowed-tools:\n', (key) => `${key}  - Bash(${steps})\n  - Read(/${source})\n`)
    .replaceAll('${CLAUDE_SKILL_DIR}/..', () => ROOT);
}

function marketplaceFor({ about: { name, description, author } }: PluginContents, source: string): string {
  return json({ name, description, owner: author, plugins: [{ name, description, source }] });
}

function hookTable(contents: PluginContents, launcher: string): Fields {
  const nodeFor = (event: string): string =>
    `node "${ROOT}/${launcher}" hook --provider claude --event ${event}`;
  const entryOf = ({ matcher, ...handler }: Fields): Fields => ({ matcher, hooks: [handler] });
  const table = Object.fromEntries(
    contents.triggers.map((trigger) => [
      trigger.event,
      [entryOf(handlerRunning(nodeFor(trigger.event), trigger))],
    ]),
  );
  // No matcher picks an agent, and every call would wait for Node if the shell did not look first.
  const onlyInReader = `event=$(cat); case $event in *'"agent_type":"${readerOf(contents)}"'*) ;; *) exit 0;; esac`;
  const guard = `${onlyInReader}; printf %s "$event" | ${nodeFor('PreToolUse')} --script ${contents.reader.guard}`;
  // The agent's other tools only read. Where the host has this one, it has a POSIX shell too.
  table.PreToolUse?.push(entryOf({ ...handlerRunning(guard, { event: 'PreToolUse' }), matcher: 'Bash' }));
  return table;
}

/** The host ignores the hooks of a plugin's agent. */
function forPlugin(contents: PluginContents, text: string): string {
  return text
    .replace(`\nagent: ${contents.reader.name}\n`, `\nagent: ${readerOf(contents)}\n`)
    .replace(/^hooks:\n( .*\n)+/m, '');
}

function readerOf({ about, reader }: PluginContents): string {
  return publishing.agentName(about.name, reader.name);
}

function json(value: Fields): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
