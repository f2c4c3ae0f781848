// What the host takes from one skill or agent.
import { plainValue, stringAt, treeAt, type Tree } from '../../formats/tree';
import type { KindFacts } from '../../hosts/definition-facts';
import type { Shape } from '../../hosts/hook-facts';
import { accepts } from '../../hosts/shapes';
import type { Span } from '../../platform/text';
import type { Definition } from './model';

export interface Name extends Span {
  readonly text: string;
}

/** The frontmatter that the host sees: none, if it loses it. */
export function fieldsOf({ frontmatter }: Definition): Tree | undefined {
  return frontmatter.problem ? undefined : frontmatter.root;
}

/** A value as text, a number or a boolean too. A blank, a list or a table gives nothing. */
export function textOf(file: Definition, key: string): string | undefined {
  const found = treeAt(fieldsOf(file), key);
  return (found?.type === 'scalar' && String(found.value ?? '').trim()) || undefined;
}

export function factsOf({ host, kind }: Definition): KindFacts {
  return host.definitionFacts[kind];
}

/** Like `textOf`, unless the host ignores that key. */
export function effectiveText(file: Definition, key: string): string | undefined {
  return factsOf(file).keys.has(key) ? textOf(file, key) : undefined;
}

/** What the keys must be for the host to load the file, where it is that strict. */
export function schemaOf(file: Definition): Shape | undefined {
  const schema = factsOf(file).schema?.(plainValue(fieldsOf(file)));
  const { declared } = file.place;
  return schema && declared ? { ...schema, required: declared.description ? [] : ['description'] } : schema;
}

export function isOn(file: Definition, key: string): boolean {
  return file.host.definitionFacts.switchWords.on.includes(effectiveText(file, key)?.toLowerCase() ?? '');
}

export function isFork(file: Definition): boolean {
  return file.kind === 'skill' && effectiveText(file, 'context') === 'fork';
}

export function isCommand({ place }: Definition): boolean {
  return place.kind === 'commands';
}

/** The names in a list, or in a text that separates them with commas or spaces. `Bash(git add:*)` gives `Bash`. */
export function namesAt(file: Definition, key: string): Name[] {
  const found = treeAt(fieldsOf(file), key);
  return (found?.type === 'array' ? found.items : [found]).flatMap((item) => {
    if (item?.type !== 'scalar' || typeof item.value !== 'string') return [];
    const written = file.source.text.slice(item.start, item.end);
    let searched = 0;
    return Array.from(item.value.matchAll(/([^\s,()]+)(\([^)]*\)?)?/g), ({ 0: whole, 1: text = '' }) => {
      const index = written.indexOf(whole, searched);
      if (index < 0) return { text, start: item.start, end: item.end };
      searched = index + whole.length;
      return { text, start: item.start + index, end: item.start + index + text.length };
    });
  });
}

export function maxBytesOf({ host, place: { kind } }: Pick<Definition, 'host' | 'place'>): number {
  return kind === 'settings' || kind === 'hooks' ? Infinity : host.definitionFacts.maxBytes[kind];
}

/** Why an agent's `name` is no good to the host, if it is not. It finishes the sentence "A name …". */
export function faultInName(name: string, { host }: Definition): string | undefined {
  const { maxAgentName } = host.definitionFacts;
  if (name.includes(':')) return 'must not hold a colon';
  if (name.startsWith('-')) return 'must not start with a dash';
  return name.length > maxAgentName ? `must not be longer than ${maxAgentName} characters` : undefined;
}

/** Whether the host loads the file, if only without its frontmatter. */
export function isLoaded(file: Definition): boolean {
  const { problem, root } = file.frontmatter;
  const schema = schemaOf(file);
  if (file.misplaced) return false;
  // For such a host, the limit on size is only Tackle's.
  if (schema) return problem ? problem.cause === 'size' : accepts(schema, plainValue(root) ?? {});
  if (problem?.cause === 'size') return false;
  if (file.source.bytes.length > maxBytesOf(file)) return false;
  if (file.kind === 'skill' || file.place.plugin) return true;
  const name = stringAt(fieldsOf(file), 'name');
  return Boolean(name && !faultInName(name, file) && stringAt(fieldsOf(file), 'description'));
}
