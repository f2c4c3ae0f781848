// What copying a skill and copying an agent share.
import { factsOf, textOf } from '../../../analysis/inventory/fields';
import type { Definition, Inventory } from '../../../analysis/inventory/model';
import { shown } from '../../../analysis/rules/shown';
import type { Host, ConfigSource } from '../../../hosts/host';
import { Refusal } from '../../../platform/errors';
import { oneLine, withLineEnds } from '../../../platform/text';
import { withoutAccents } from '../../../platform/words';
import type { Authored } from '../create';
import { isOccupied, pathOfNamesake } from '../places';
import { preflight } from '../preflight';

const MAX_NAME = 64;

export interface Copy extends Authored {
  /** What did not carry over, a sentence each. */
  readonly lost: readonly string[];
  /** How the copy may do more than the original, a sentence each. The user must agree to these first. */
  readonly widened: readonly string[];
}

export function copyAsText({ widened, lost }: Copy): string {
  return [...widened, ...lost].map((sentence) => `• ${oneLine(sentence)}`).join('\n');
}

/** A name that every host and every file system takes. */
export function portableName({ name }: Definition): string {
  const slug = withoutAccents(name)
    .toLowerCase()
    .replace(/[^a-z\d_]+/g, '-')
    .slice(0, MAX_NAME)
    .replace(/^[-_]+|-+$/g, '');
  if (!slug)
    throw new Refusal(`Not every host takes the name ${name}. Give it one with letters from a to z first.`);
  return slug;
}

export function renaming({ name }: Definition, to: string): string[] {
  return name === to ? [] : [`It is named ${to} there.`];
}

export function instructionsOf(file: Definition): string {
  const { textKey } = factsOf(file);
  const text = textKey ? (textOf(file, textKey) ?? '') : file.source.text.slice(file.frontmatter.block?.end);
  return withLineEnds(text, '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

export function keysLeftOut(keys: readonly string[]): string[] {
  return keys.length > 0 ? [`These keys are left out: ${keys.join(', ')}.`] : [];
}

/** Refuses a copy that would replace or hide something, or that one of its readers would drop. */
export function validateCopy(
  inventory: Inventory,
  {
    kind,
    name,
    root,
    path,
    text,
  }: Pick<Definition, 'kind' | 'name'> & Record<'root' | 'path' | 'text', string>,
  readers: readonly { host: Host; place: ConfigSource }[],
): void {
  for (const { host, place } of readers) {
    const taken =
      pathOfNamesake(inventory, host, kind, name) ?? (isOccupied(inventory, root) ? root : undefined);
    if (taken) throw new Refusal(`${shown(taken, inventory)} is in the way. Rename or remove it first.`);
    if (host.definitionFacts[kind].builtIn.includes(name))
      throw new Refusal(`${host.title} has a built-in ${kind} named ${name}. Rename yours first.`);
    const findings = preflight(inventory, host, { place, name, path }, text);
    const error = findings.find(({ severity }) => severity === 'error');
    if (error) throw new Refusal(`The copy would not work. ${error.message}`);
  }
}
