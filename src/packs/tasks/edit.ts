// Edits to a task's text that leave all else as the user typed it.
import { stringify } from 'yaml';
import { applyEdits, lineEndOf, withLineEnds, type Edit } from '../../platform/text';
import { itemsOf, type Member } from '../../formats/tree';
import { frontmatterOf, keyFor, memberFor, type Field } from './frontmatter';

export type FieldValue = string | readonly string[] | undefined;

export const SECTIONS = { steps: 'Steps', criteria: 'Acceptance criteria', notes: 'Notes' } as const;

/** A fenced block is matched whole, so that nothing in it counts as a heading. */
const FENCE_OR_HEADING = /^(```|~~~)[^]*?(?:^\1|(?![^]))|^(?<level>#+) +(?<name>[^:\r\n]*[^:\s])/gm;

/** Without a value, or with an empty list, the field goes. */
export function withField(text: string, field: Field, value: FieldValue): string {
  const frontmatter = frontmatterOf(text);
  if (!frontmatter) return text;
  const member = memberFor(frontmatter.root, field);
  const { end } = frontmatter.span;
  const edit = member
    ? replacing(text, member, field, value)
    : { start: end, end, text: value?.length ? `${keyFor(field)}:${rendered(field, value)}\n` : '' };
  return applyEdits(text, [{ ...edit, text: withLineEnds(edit.text, lineEndOf(text)) }]);
}

/** Adds an item at the end of a section of the body, and the section if it is not there. */
export function withItem(text: string, section: keyof typeof SECTIONS, item: string): string {
  const line = `- ${section === 'notes' ? '' : '[ ] '}${item.trim().replace(/\r?\n/g, '\n  ')}`;
  const bodyStart = frontmatterOf(text)?.span.end ?? 0;
  const headings = Array.from(text.slice(bodyStart).matchAll(FENCE_OR_HEADING)).flatMap(
    ({ 0: whole, groups = {}, index }) =>
      groups.level
        ? {
            level: groups.level.length,
            name: groups.name?.toLowerCase(),
            start: bodyStart + index,
            end: bodyStart + index + whole.length,
          }
        : [],
  );
  const own = headings.find(({ name }) => name === SECTIONS[section].toLowerCase());
  const next = own && headings.find(({ level, start }) => start > own.start && level <= own.level);
  const at = text.slice(0, next?.start).trimEnd().length;
  const lead = !own ? `\n\n## ${SECTIONS[section]}\n\n` : at > own.end ? '\n' : '\n\n';
  return text.slice(0, at) + withLineEnds(lead + line, lineEndOf(text)) + text.slice(at);
}

function replacing(text: string, member: Member, field: Field, value: FieldValue): Edit {
  const { keySpan, value: old } = member;
  const end = old.end > old.start ? old.end : text.indexOf(':', keySpan.end) + 1;
  const kept = commentsIn(text, member, end)
    .map((comment) => `${comment}\n`)
    .join('');
  if (value?.length) {
    // Only quotes keep a comment such as `#note` from reading as more of the text.
    const isQuoted = typeof value === 'string' && /^[ \t]+#[^\s#]/.test(text.slice(end));
    const written = isQuoted ? ` ${JSON.stringify(value)}` : rendered(field, value);
    return { start: keySpan.start, end, text: `${kept}${text.slice(keySpan.start, keySpan.end)}:${written}` };
  }
  // A comment behind the value takes its line over.
  const rest = /^[ \t]*(\r?\n)?/.exec(text.slice(end))?.[0] ?? '';
  return { start: keySpan.start, end: end + rest.length, text: kept };
}

/** Comments amid a list cannot stay where they are, so they move above its key. */
function commentsIn(text: string, { keySpan, value }: Member, end: number): string[] {
  const values = value.type === 'array' ? itemsOf(value) : [value];
  const gapStarts = [keySpan.end, ...values.map((each) => each.end)];
  return gapStarts.flatMap(
    (start, index) => text.slice(start, Math.min(end, values[index]?.start ?? end)).match(/#.*/g) ?? [],
  );
}

function rendered(field: Field, value: string | readonly string[]): string {
  const yaml = (each: unknown): string =>
    stringify(each, {
      lineWidth: 0,
      blockQuote: false,
      collectionStyle: 'flow',
      flowCollectionPadding: false,
      doubleQuotedMinMultiLineLength: Infinity,
      defaultStringType: String(each).includes('\n') ? 'QUOTE_DOUBLE' : 'PLAIN',
    }).slice(0, -'\n'.length);
  return field === 'files' && typeof value !== 'string'
    ? value.map((path) => `\n  - ${yaml(path)}`).join('')
    : ` ${yaml(value)}`;
}
