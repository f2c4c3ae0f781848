// What the pane's pages are made of.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withVisibleEscapes } from '../words';

const FIRST_LISTED = 8;
const MORE_LISTED = 50;

export type Fact = readonly [name: string, value: ComponentChildren];

/** A fact without a value is left out. */
export function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return <dl>{facts.flatMap(([name, value]) => (value ? [<dt>{name}</dt>, <dd>{value}</dd>] : []))}</dl>;
}

/** Text from a transcript, just as it is. */
export function Text({
  title,
  text,
  tone,
}: {
  title: string;
  text?: string | null;
  tone?: string;
}): JSX.Element | null {
  if (!text?.trim()) return null;
  return (
    <section class={tone}>
      <h3>{title}</h3>
      <pre class="block" tabIndex={0} role="group" aria-label={title}>
        {withVisibleEscapes(text.trimEnd())}
      </pre>
    </section>
  );
}

interface ListProps<T> {
  readonly title: string;
  readonly things: readonly T[];
  readonly atFirst?: number;
  readonly footer?: ComponentChildren;
  readonly children: (thing: T) => ComponentChildren;
}

export function List<T>({
  title,
  things,
  atFirst = FIRST_LISTED,
  footer,
  children,
}: ListProps<T>): JSX.Element | null {
  const [listed, setListed] = useState(atFirst);
  if (things.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul>{things.slice(0, listed).map(children)}</ul>
      {things.length > listed && (
        <button class="link quiet" onClick={() => setListed(listed + MORE_LISTED)}>
          and {(things.length - listed).toLocaleString()} more
        </button>
      )}
      {footer}
    </section>
  );
}
