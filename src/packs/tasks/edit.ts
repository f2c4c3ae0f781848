// Edits to a task's text that leave all else as the user typed it.
import { membersOf, type Tree } from '../../formats/tree';
import { removeYamlKey, setYamlKey } from '../../formats/yaml-edit';
import { Refusal } from '../../platform/errors';
import { applyEdits, lineEndOf, startOfLine, withLineEnds } from '../../platform/text';
import { frontmatterOf, keyFor, memberFor, normalizeKey, type Field } from './frontmatter';
import type { Task } from './task';

export type FieldValue = string | readonly string[] | undefined;

export const SECTIONS = { steps: 'Steps', criteria: 'Acceptance criteria', notes: 'Notes' } as const;

/** A fenced block is matched whole, so that nothing in it counts as a heading. */
const FENCE_OR_HEADING = /^(```|~~~)[^]*?(?:^\1|(?![^]))|^(?<level>#+) +(?<name>[^:\r\n]*[^:\s])/gm;

/** What changes as a task is worked on. */
const PROGRESS: readonly Field[] = ['status', 'reason', 'started', 'completed', 'files', 'closedWith'];

const LAYOUT: readonly (readonly Field[])[] = [
  ['id', 'title'],
  PROGRESS,
  ['priority'],
  ['type'],
  ['story', 'created', 'epic'],
];

/** Git merges two changes only if a line between them stays. So each field has a place of its own between such lines. */
export function newTaskText(id: string, created: string): string {
  const fields = [
    `id: ${id}\ntitle: ${id}`,
    'status: pending',
    'priority: medium',
    'type: feature',
    `created: ${created}`,
  ];
  return `---\n${fields.join('\n\n')}\n\n---\n\n## ${SECTIONS.notes}\n`;
}

/** A task of 0.1.0's, or one written by hand, in that layout. A comment moves with the field below it. */
export function withLayout(text: string, task: Task): string {
  const filled = (['status', 'priority', 'type'] as const).reduce(
    (result, field) =>
      memberFor(frontmatterOf(result)?.root, field) ? result : withField(result, field, task[field]),
    text,
  );
  const { root, span } = frontmatterOf(filled) ?? {};
  if (!span) return text;
  let at = span.start;
  const entries = membersOf(root).map(({ key, keySpan, value }) => {
    const end = filled.indexOf('\n', Math.max(keySpan.end, value.end) - 1) + 1;
    return { key: normalizeKey(key), lines: filled.slice(at, (at = end)).replace(/^(\r?\n)+/, '') };
  });
  const lineEnd = lineEndOf(text);
  // Empty, it says nothing, and still keeps `story` and `epic` apart.
  if (!memberFor(root, 'created')) entries.push({ key: 'created', lines: `created:${lineEnd}` });
  const linesOf = (field: Field): string[] =>
    entries.filter(({ key }) => key === normalizeKey(field)).map(({ lines }) => lines);
  const known = new Set([...LAYOUT.flat(), 'blockedBy'].map(normalizeKey));
  const [first = '', ...groups] = LAYOUT.map((fields) => fields.flatMap(linesOf).join(''));
  const others = entries.filter(({ key }) => !known.has(key)).map(({ lines }) => lines);
  const fields = [first, ...others, ...groups, linesOf('blockedBy').join('')].join(lineEnd);
  return filled.slice(0, span.start) + fields + filled.slice(at).replace(/^(\r?\n)+/, '');
}

/** Where a field's line goes in that layout. Nothing, for the end. */
function placeOf(field: Field, text: string, root: Tree | undefined): number | undefined {
  const below = (fields: readonly Field[]): number | undefined => {
    const ends = fields
      .flatMap((each) => memberFor(root, each) ?? [])
      .map(({ keySpan, value }) => Math.max(keySpan.end, value.end));
    return ends.length > 0 ? text.indexOf('\n', Math.max(...ends) - 1) + 1 : undefined;
  };
  const created = memberFor(root, 'created');
  if (field === 'story') return created && startOfLine(text, created.keySpan.start);
  return field === 'epic' ? below(['created']) : PROGRESS.includes(field) ? below(PROGRESS) : undefined;
}

/** Without a value, or with an empty list, the field goes. */
export function withField(text: string, field: Field, value: FieldValue): string {
  const frontmatter = frontmatterOf(text);
  if (!frontmatter) return text;
  const { root, span } = frontmatter;
  const document = {
    text,
    root,
    end: Math.min(placeOf(field, text, root) ?? span.end, span.end),
    normalizeKey,
  };
  const old = memberFor(root, field)?.value;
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
  const [own, notes] = [SECTIONS[section], SECTIONS.notes].map((title) =>
    headings.find(({ name }) => name === title.toLowerCase()),
  );
  const next = own ? headings.find(({ level, start }) => start > own.start && level <= own.level) : notes;
  const at = text.slice(0, next?.start).trimEnd().length;
  const lead = !own ? `\n\n## ${SECTIONS[section]}\n\n` : at > own.end ? '\n' : '\n\n';
  return text.slice(0, at) + withLineEnds(lead + line, lineEndOf(text)) + text.slice(at);
}
