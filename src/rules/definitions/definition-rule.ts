import type { Span } from '../../base/text';
import { memberOf } from '../../base/tree';
import { fieldsOf, isCommand } from '../../inventory/fields';
import type { Definition, Inventory } from '../../inventory/model';
import type { Problem, Rule } from '../rule';

/** A rule about skills, command files and agents. It passes over those that were written for other hosts. */
export function definitionRule(
  id: string,
  check: (file: Definition, inventory: Inventory) => Iterable<Problem>,
): Rule {
  return {
    id,
    check: (file, inventory) =>
      file.kind === 'settings' || file.misplaced === 'other-hosts' ? [] : check(file, inventory),
  };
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
  return file.kind === 'agent' && !file.place.plugin
    ? `${file.host.title} drops this agent`
    : `${file.host.title} loads this ${nounFor(file)} without any of its frontmatter`;
}
