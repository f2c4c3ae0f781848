// The text of a skill below its frontmatter, which a host may rewrite before the model reads it.
import type { BodyFacts } from '../../../hosts/definition-facts';
import { perContent } from '../../../platform/disk';
import type { Span } from '../../../platform/text';
import { isLoaded } from '../../inventory/fields';
import type { Definition, Inventory } from '../../inventory/model';
import type { Problem, Rule } from '../rule';
import { definitionRule } from './definition-rule';

const CODE = /^[ \t>]*(`{3,}|~{3,})[ \t]*([\w+#-]*)[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![^]))|`[^`\n]+`/gm;

export interface Body {
  readonly file: Definition;
  readonly facts: BodyFacts;
  /** The file's text, with blanks in place of its frontmatter. */
  readonly text: string;
}

export interface CodeSpan extends Span {
  /** Set for a fenced block, if only to nothing. */
  readonly language?: string;
}

/** Only a file in which `sign` is found is looked at. */
export function bodyRule(
  id: string,
  sign: RegExp,
  check: (body: Body, inventory: Inventory) => Iterable<Problem>,
): Rule {
  return definitionRule(id, (file, inventory) => {
    const facts = file.host.definitionFacts.body;
    if (!facts || file.kind !== 'skill' || !sign.test(file.source.text) || !isLoaded(file)) return [];
    const start = file.frontmatter.block?.end ?? 0;
    return check({ file, facts, text: ' '.repeat(start) + file.source.text.slice(start) }, inventory);
  });
}

const codeIn = perContent(({ text }): CodeSpan[] =>
  Array.from(text.matchAll(CODE), ({ 0: whole, 2: language, index }) => ({
    start: index,
    end: index + whole.length,
    language,
  })),
);

export function codeAround({ source }: Definition, offset: number): CodeSpan | undefined {
  return codeIn(source).find(({ start, end }) => start < offset && offset < end);
}
