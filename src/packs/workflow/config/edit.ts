// Saves a setting in the configuration, and leaves every other byte as the user typed it.
import { join } from 'node:path';
import { applyChanges } from '../../../platform/apply-changes';
import { setText } from '../../../platform/file-change';
import { Disk } from '../../../platform/disk';
import { Refusal } from '../../../platform/errors';
import { CONFIG_FILE } from '../../../platform/layout';
import { applyEdits, lineEndOf, locate, withLineEnds, type Edit, type Source } from '../../../platform/text';
import type { Tree } from '../../../formats/tree';
import { formatFault, parseConfig, readConfig, yamlOf } from './parse';
import { isBlank, plainName } from './reader';

const INDENT = '  ';

export function saveSetting(project: string, keys: readonly string[], value: string): void {
  const disk = new Disk();
  const { path, text } = configWithSetting({ project, disk }, keys, value);
  applyChanges({ project }, [setText(path, disk.readText(path), text)]);
}

/** The configuration as it would be with this setting. */
export function configWithSetting(
  { project, disk }: { project: string; disk: Disk },
  keys: readonly string[],
  value: string,
): Source {
  const path = join(project, CONFIG_FILE);
  const fault = readConfig({ project, disk }).faults[0];
  if (fault)
    throw new Refusal(`Nothing was written. ${formatFault(fault)}`, locate(fault.source, fault.span.start));
  const text = withSetting(disk.readText(path)?.text ?? '', keys, value);
  if (text === undefined || parseConfig({ path, text }).faults.length > 0)
    throw new Refusal(
      `${CONFIG_FILE} is written in a way that Tackle cannot edit safely. Set ${keys.join('.')} by hand.`,
    );
  return { path, text };
}

/** Nothing, where an anchor shares the setting with others. */
export function withSetting(text: string, keys: readonly string[], value: string): string | undefined {
  const { root } = yamlOf(text);
  const edit = isBlank(root)
    ? atEnd(text, text.length, block(keys, value, ''))
    : editIn(text, root, keys, value);
  return edit && applyEdits(text, [{ ...edit, text: withLineEnds(edit.text, lineEndOf(text)) }]);
}

function editIn(text: string, table: Tree, keys: readonly string[], value: string): Edit | undefined {
  if (table.type !== 'object') return undefined;
  const [key, ...rest] = keys;
  const isFlow = text[table.start] === '{';
  const indent = /[ ]*$/.exec(text.slice(text.lastIndexOf('\n', table.start) + 1, table.start))?.[0] ?? '';
  const member = table.members.findLast(
    (each) => plainName(each.key) === key && each.keySpan.start >= table.start,
  );
  if (!member && !isFlow) return atEnd(text, table.end, block(keys, value, indent));
  if (!member)
    return inserted(table.start + 1, `${flow(keys, value)}${table.members.length > 0 ? ', ' : ''}`);

  const { start, end } = member.value;
  if (/[&*]/.test(text.slice(member.keySpan.end, start + 1).replace(/#.*/g, ''))) return undefined;
  if (rest.length > 0 && member.value.type === 'object') return editIn(text, member.value, rest, value);
  const written = rest.length > 0 ? `{${flow(rest, value)}}` : value;
  if (end > start) return { start, end, text: written };
  const colon = text.indexOf(':', member.keySpan.end) + 1;
  return rest.length > 0 && !isFlow
    ? atEnd(text, colon, block(rest, value, indent + INDENT))
    : inserted(colon, ` ${written}`);
}

/** Puts `lines` below the line that `offset` is in, so that a comment on that line stays with it. */
function atEnd(text: string, offset: number, lines: string): Edit {
  const lineEnd = text.indexOf('\n', offset);
  return lineEnd >= 0
    ? inserted(lineEnd + 1, lines)
    : inserted(text.length, /[^\n]$/.test(text) ? `\n${lines}` : lines);
}

function inserted(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

function block(keys: readonly string[], value: string, indent: string): string {
  return `${keys.map((key, depth) => `${indent}${INDENT.repeat(depth)}${key}:`).join('\n')} ${value}\n`;
}

function flow(keys: readonly string[], value: string): string {
  return `${keys.join(': {')}: ${value}${'}'.repeat(keys.length - 1)}`;
}
