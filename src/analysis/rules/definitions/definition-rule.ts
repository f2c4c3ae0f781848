import { memberOf } from '../../../formats/tree';
import type { Span } from '../../../platform/text';
import { factsOf, fieldsOf, isCommand } from '../../inventory/fields';
import type { Definition, Inventory } from '../../inventory/model';
import type { Problem, Rule } from '../rule';

/** A rule about skills, command files and agents. */
export function definitionRule(
  id: string,
  check: (file: Definition, inventory: Inventory) => Iterable<Problem>,
): Rule {
  return {
    id,
    check: (file, inventory) =>
      file.kind === 'settings' || file.misplaced === 'format' ? [] : check(file, inventory),
  };
}

/** A rule about what a host does with a fault that it passes over. One with a schema drops the file instead. */
export function lenientRule(...[id, check]: Parameters<typeof definitionRule>): Rule {
  return definitionRule(id, (file, inventory) => (factsOf(file).schema ? [] : check(file, inventory)));
}

/** Where a finding about the whole file stands. */
export function firstLine({ source }: Definition): Span {
  return { start: 0, end: /^.{0,200}/.exec(source.text)?.[0].length ?? 0 };
}

export function keyOrFirstLine(file: Definition, key: string): Span {
  return memberOf(fieldsOf(file), key)?.keySpan ?? firstLine(file);
}

export function nounFor(file: Definition): string {
  return isCommand(file) ? 'command' : file.kind;
}

/** The start of a message about a file whose whole frontmatter the host loses. */
export function lossOf(file: Definition): string {
  return (factsOf(file).schema ?? (file.kind === 'agent' && !file.place.plugin))
    ? `${file.host.title} drops this ${file.kind}`
    : `${file.host.title} loads this ${nounFor(file)} without any of its frontmatter`;
}
