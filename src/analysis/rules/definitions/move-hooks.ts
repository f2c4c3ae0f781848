// The quick fix that moves a forked skill's hooks to its agent, where they do fire.
import { join } from 'node:path';
import { isMap, isSeq, parseDocument } from 'yaml';
import { parseFrontmatter } from '../../../formats/frontmatter';
import { memberOf, type Member } from '../../../formats/tree';
import { withoutDeepValues } from '../../../formats/yaml-depth';
import { editFile } from '../../../platform/file-change';
import { applyEdits, lineEndOf, withLineEnds, type Edit } from '../../../platform/text';
import { activeOf, agentOf, skillsUsing } from '../../inventory/definitions';
import { fieldsOf, textOf } from '../../inventory/fields';
import type { Definition, Inventory } from '../../inventory/model';
import type { Fix } from '../rule';
import { shown } from '../shown';
import { endOfFields, linesOfMember, setKey } from './edits';

interface Move {
  readonly skill: Definition;
  /** The `hooks:` key and all that is below it, as written. */
  readonly yaml: string;
  readonly removal: Edit;
}

export function moveHooksFixes(skill: Definition, table: Member, inventory: Inventory): Fix[] {
  const agent = agentOf(skill, inventory);
  // A plugin's agent fires no hooks either.
  if (skill.place.plugin || agent?.place.plugin) return [];
  const { text } = skill.source;
  const { start, end } = linesOfMember(text, table);
  const removal = { start, end: text.indexOf('\n', end) + 1, text: '' };
  const move = { skill, yaml: withLineEnds(text.slice(start, end), '\n'), removal };
  // An alias, for one, does not survive being parted from its anchor.
  if (!isValid(`---\n${move.yaml}\n---`) || !isValid(applyEdits(text, [removal]))) return [];
  const fix = agent ? toAgent(move, agent, inventory) : toNewAgent(move, inventory);
  // An agent's hooks do not get the variables that point at the skill's folder.
  const { hookFacts, authoring } = skill.host;
  const names = [hookFacts.variables.root, authoring?.skillFolderVariable?.replace(/\W/g, '')];
  const needsSkill = names.some((name) => name && move.yaml.includes(name));
  return fix ? [{ ...fix, needsReview: fix.needsReview || needsSkill }] : [];
}

function toAgent({ skill, yaml, removal }: Move, agent: Definition, inventory: Inventory): Fix | undefined {
  const edit = addHooks(agent, yaml);
  if (!edit || !isValid(applyEdits(agent.source.text, [edit]))) return undefined;
  return {
    title: `Move the hooks to the agent ${agent.name}`,
    changes: [editFile(skill.source, removal), editFile(agent.source, edit)],
    // They will fire for the agent's other users too.
    needsReview: agent.place.scope !== skill.place.scope || skillsUsing(agent, inventory).length > 1,
  };
}

function addHooks(agent: Definition, yaml: string): Edit | undefined {
  const own = memberOf(fieldsOf(agent), 'hooks');
  const { text } = agent.source;
  const end = endOfFields(agent);
  if (!own) return { start: end, end, text: withLineEnds(`${yaml}\n`, lineEndOf(text)) };
  const lines = linesOfMember(text, own);
  const merged = agent.hooks.length === 0 ? yaml : merge(text.slice(lines.start, lines.end), yaml);
  return merged === undefined ? undefined : { ...lines, text: withLineEnds(merged, lineEndOf(text)) };
}

/** One `hooks:` table with the entries of both, and their comments. */
function merge(own: string, added: string): string | undefined {
  if ([own, added].some((yaml) => withoutDeepValues(yaml).tooDeep)) return undefined;
  const documents = [own, added].map((yaml) => parseDocument(withLineEnds(yaml, '\n')));
  const [into, from] = documents.map((document) => document.errors.length === 0 && document.get('hooks'));
  if (!isMap(into) || !isMap(from)) return undefined;
  for (const event of from.items) {
    const entries = into.get(event.key);
    if (entries === undefined) into.add(event);
    else if (isSeq(entries) && isSeq(event.value)) entries.items.push(...event.value.items);
    else return undefined;
  }
  return documents[0]?.toString({ lineWidth: 0 }).trimEnd();
}

function toNewAgent({ skill, yaml, removal }: Move, inventory: Inventory): Fix | undefined {
  const { host } = skill;
  const {
    defaultAgent,
    deniedToBuiltIn,
    agent: { builtIn },
  } = host.definitionFacts;
  const replaced = textOf(skill, 'agent') ?? defaultAgent;
  const folder = inventory.setups
    .get(host)
    ?.places.find(({ kind, scope }) => kind === 'agents' && scope === skill.place.scope);
  if (!folder || !builtIn.includes(replaced)) return undefined;
  const name = `${skill.name.replace(/[^\p{L}\p{N}_-]+/gu, '-').replace(/^-+/, '')}-agent`;
  const path = join(folder.path, `${name}.md`);
  const naming = setKey(skill, 'agent', name);
  if (!naming || inventory.disk.stat(path) || activeOf('agent', host, inventory).has(name)) return undefined;
  const denied = deniedToBuiltIn[replaced];
  const lines = [
    '---',
    `name: ${name}`,
    `description: ${JSON.stringify(`Runs the ${skill.name} skill. Use it for nothing else.`)}`,
    ...(denied ? [`disallowedTools: ${denied.join(', ')}`] : []),
    yaml,
    '---',
    '',
    'Carry out the task that you are given, and report what you found or did.',
    '',
  ];
  const text = withLineEnds(lines.join('\n'), lineEndOf(skill.source.text));
  return {
    title: `Move the hooks to a new agent, ${shown(path, inventory)}`,
    changes: [{ kind: 'create', path, text }, editFile(skill.source, removal, naming)],
    // The new agent lacks the instructions of a specialised built-in one.
    needsReview: replaced !== defaultAgent,
  };
}

function isValid(text: string): boolean {
  return !parseFrontmatter(text).problem;
}
