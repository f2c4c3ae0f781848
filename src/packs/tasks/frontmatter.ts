import { asTyped } from '../../formats/as-typed';
import { membersOf, type Member, type SyntaxProblem, type Tree } from '../../formats/tree';
import { parseYaml } from '../../formats/yaml-tree';
import type { Span } from '../../platform/text';
import type { Task } from './task';

export type Field = Exclude<keyof Task, 'name'>;

const FREE_TEXT = /^(?:title|reason)$/i;

export interface TaskFrontmatter {
  /** What lies between the two `---` lines. */
  readonly span: Span;
  readonly root?: Tree;
  readonly problem?: SyntaxProblem;
}

export function frontmatterOf(text: string): TaskFrontmatter | undefined {
  const start = /^\s*---[ \t]*\r?\n/.exec(text)?.[0].length;
  const length = start && text.slice(start).search(/^---[ \t]*$/m);
  if (start === undefined || length === undefined || length < 0) return undefined;
  const { root, errors } = parseYaml({
    text: text.slice(start, start + length),
    origin: (offset) => start + offset,
  });
  const members = membersOf(root).map(({ value, ...member }) => ({
    ...member,
    value: value.type === 'scalar' && FREE_TEXT.test(member.key) ? asTyped(text, value) : value,
  }));
  return {
    span: { start, end: start + length },
    root: root?.type === 'object' ? { ...root, members } : root,
    problem: errors[0],
  };
}

export function memberFor(root: Tree | undefined, field: Field): Member | undefined {
  return membersOf(root).findLast(({ key }) => normalizeKey(key) === normalizeKey(field));
}

/** `blocked-by` is also typed as `blocked_by` and `Blocked-By`. */
export function normalizeKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, '');
}

export function keyFor(field: Field): string {
  return field.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
}
