// Edits to a task's text that leave all else as the user typed it.
import { Refusal } from '../../platform/errors';
import { removeYamlKey, setYamlKey } from '../../formats/yaml-edit';
import { applyEdits, lineEndOf, withLineEnds } from '../../platform/text';
import { frontmatterOf, keyFor, memberFor, normalizeKey, type Field } from './frontmatter';

export type FieldValue = string | readonly string[] | undefined;

export const SECTIONS = { steps: 'Steps', criteria: 'Acceptance criteria', notes: 'Notes' } as const;

/** A fenced block is matched whole, so that nothing in it counts as a heading. */
const FENCE_OR_HEADING = /^(```|~~~)[^]*?(?:^\1|(?![^]))|^(?<level>#+) +(?<name>[^:\r\n]*[^:\s])/gm;

/** Without a value, or with an empty list, the field goes. */
export function withField(text: string, field: Field, value: FieldValue): string {
  const frontmatter = frontmatterOf(text);
  if (!frontmatter) return text;
  const document = { text, root: frontmatter.root, end: frontmatter.span.end, normalizeKey };
  const old = memberFor(frontmatter.root, field)?.value;
  const isQuoted = typeof value === 'string' && old && /^[ \t]+#[^\s#]/.test(text.slice(old.end));
  const edit = value?.length
    ? setYamlKey(document, [keyFor(field)], value, { isBlockList: field === 'files', isQuoted })
    : removeYamlKey(document, field);
  if (!edit) throw new Refusal(`Tackle cannot safely edit ${keyFor(field)} in this task. Change it by hand.`);
  return applyEdits(text, [edit]);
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
