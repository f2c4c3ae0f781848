import type { Source, Span } from '../platform/text';
import { asTyped } from './as-typed';
import type { Member, Tree } from './tree';

export interface Fault {
  readonly source: Source;
  readonly span: Span;
  readonly message: string;
}

const SWITCHES = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

/** `Post_Task` is `post-task`. */
export function plainName(typed: string): string {
  return typed.trim().toLowerCase().replaceAll('_', '-');
}

/** Takes values out of a YAML tree, and notes each that is not what it must be. A blank value is as good as none. */
export class Reader {
  readonly faults: Fault[] = [];

  constructor(protected readonly source: Source) {}

  complain({ start, end }: Span, message: string): void {
    this.faults.push({ source: this.source, span: { start, end }, message });
  }

  /** A table's members by their plain names. With `known`, any other is a fault. */
  table<K extends string = string>(
    tree: Tree | undefined,
    name: string,
    known?: readonly K[],
  ): Map<K, Member> {
    const members = new Map<K, Member>();
    if (tree?.type !== 'object' && !isBlank(tree))
      this.complain(tree, `${name} must be made of "key: value" lines.`);
    for (const member of tree?.type === 'object' ? tree.members : []) {
      const key = plainName(member.key) as K;
      // A table may set anew what `<<` has brought in from elsewhere.
      const isTwice = (members.get(key)?.keySpan.start ?? -1) >= (tree?.start ?? 0);
      if (isTwice) this.complain(member.keySpan, `${member.key} is set twice in ${name}.`);
      else if (known?.includes(key) === false)
        this.complain(member.keySpan, `${name} has no ${member.key}. Choose from ${known.join(', ')}.`);
      else members.set(key, member);
    }
    return members;
  }

  /** What `read` makes of a member's text. If that is nothing, the member "must be" `demand`. */
  value<T>(member: Member | undefined, demand: string, read: (text: string) => T | undefined): T | undefined {
    if (!member || isBlank(member.value)) return undefined;
    const value = member.value.type === 'scalar' ? read(String(member.value.value)) : undefined;
    if (value === undefined) this.complain(member.value, `${member.key} must be ${demand}.`);
    return value;
  }

  command(member: Member | undefined): string | undefined {
    const whole =
      member?.value.type === 'scalar' && !isBlank(member.value)
        ? { ...member, value: asTyped(this.source.text, member.value) }
        : member;
    return this.value(whole, 'a command, as text', (text) => text.trim() || undefined);
  }

  flag(member: Member | undefined): boolean | undefined {
    return this.value(member, 'true or false', (text) => SWITCHES.get(plainName(text)));
  }

  number(member: Member | undefined, demand: string, fits: (value: number) => boolean): number | undefined {
    return this.value(member, demand, (text) =>
      text.trim() && fits(Number(text)) ? Number(text) : undefined,
    );
  }
}

export function isBlank(tree: Tree | undefined): tree is undefined {
  return !tree || (tree.type === 'scalar' && tree.value === null);
}
