// The fields of a hook's input, in its script. A made-up name is put at the cursor, and the summary tells what it is read from.
import { CompletionItemKind, type CompletionItem, type Position } from 'vscode-languageserver';
import { summaryOf, toolsOf } from '../../analysis/inventory/hook-summary';
import { eventOf, type HookItem } from '../../analysis/inventory/item';
import { grouped } from '../../platform/grouped';
import { endOfLine, startOfLine, type Span } from '../../platform/text';
import { rangeOf } from './positions';
import type { OpenScript } from './workspace';

const MARKER = 'tackle_cursor';
const MAX_SENDERS_NAMED = 4;
/** What stands before a key: a dot, a quote, or the start of an entry in `const { … } =`. */
const BEFORE_KEY = /[.'"]$|\{(?:[^{}]*,)?\s*$/;
/** Python reads a key only by a string. */
const BEFORE_PYTHON_KEY = /['"]$/;
const CLOSERS = new Map(['()', '[]', '{}', "''", '""', '``'].map((pair) => [pair.charAt(0), pair.charAt(1)]));

interface Field {
  readonly name: string;
  /** The event or tool that it comes with. */
  readonly sender: string;
}

export function scriptCompletions(script: OpenScript, position: Position): CompletionItem[] {
  const { document, path } = script;
  const text = document.getText();
  const word = wordAt(text, document.offsetAt(position));
  const before = text.slice(startOfLine(text, word.start), word.start);
  if (!(path.endsWith('.py') ? BEFORE_PYTHON_KEY : BEFORE_KEY).test(before)) return [];
  const head = text.slice(0, word.start) + MARKER;
  const lineEnd = endOfLine(text, word.end);
  const mayBeHalfTyped = !/\w/.test(text.slice(word.end, lineEnd));
  const fields =
    fieldsAtMarker(script, head + text.slice(word.end)) ??
    (mayBeHalfTyped ? fieldsAtMarker(script, head + endingOf(before, path) + text.slice(lineEnd)) : []) ??
    [];
  const range = rangeOf({ path, text }, word);
  return Array.from(
    grouped(fields, ({ name }) => [name]),
    ([name, same]) => {
      const senders = [...new Set(same.map(({ sender }) => sender))];
      const more = senders.length > MAX_SENDERS_NAMED ? ', …' : '';
      return {
        label: name,
        kind: CompletionItemKind.Field,
        detail: `Sent for ${senders.slice(0, MAX_SENDERS_NAMED).join(', ')}${more}`,
        textEdit: { range, newText: name },
      };
    },
  );
}

function wordAt(text: string, offset: number): Span {
  let [start, end] = [offset, offset];
  while (/\w/.test(text.charAt(start - 1))) start--;
  while (/\w/.test(text.charAt(end))) end++;
  return { start, end };
}

/** What makes a half-typed line whole: its open brackets and quotes closed, and a body for its `if`. */
function endingOf(line: string, path: string): string {
  const open: string[] = [];
  for (const [token] of line.matchAll(/\\.|\$\(|./g)) {
    const innermost = open.at(-1) ?? '';
    const isInString = /['"`]/.test(innermost) && !(innermost === '"' && token === '$(');
    const closer = CLOSERS.get(token.replace('$(', '('));
    if (token === innermost) open.pop();
    else if (closer && !isInString) open.push(closer);
  }
  const isTest = /^\s*(if|elif|while)\b/.test(line);
  const body = path.endsWith('.py') ? ': pass' : /\.[cm]?[jt]s$/.test(path) ? ';' : '; then :; fi';
  // The shell wants a space before the `]` of a test.
  const closers = open
    .reverse()
    .map((closer, index) => (closer === ']' && open[index - 1] !== ']' ? ' ]' : closer));
  return closers.join('') + (isTest ? body : '');
}

/** Nothing, where no hook reads the marker from its input, as when `text` does not parse. */
function fieldsAtMarker({ hooks, diskWith }: OpenScript, text: string): Field[] | undefined {
  const disk = diskWith(text);
  const reads = hooks.flatMap(({ item, inventory }) =>
    (summaryOf(item, { ...inventory, disk })?.fields ?? [])
      .filter(({ path }) => path.at(-1) === MARKER)
      .map(({ path }) => fieldsIn(item, path.slice(0, -1))),
  );
  return reads.length > 0 ? reads.flat() : undefined;
}

function fieldsIn(item: HookItem, parent: readonly string[]): Field[] {
  const { events = {}, tools = {} } = item.file.host.hookFacts.payloads ?? {};
  const event = eventOf(item);
  const names = events[event] ?? [];
  const [first] = parent;
  if (first === undefined) return names.map((name) => ({ name, sender: event }));
  if (parent.length > 1 || !names.includes(first)) return [];
  return (toolsOf(item) ?? Object.keys(tools)).flatMap((tool) => {
    const { input, response } = tools[tool] ?? {};
    const shape = first === 'tool_input' ? input : first === 'tool_response' && response;
    return typeof shape === 'object' ? shape.map((name) => ({ name, sender: tool })) : [];
  });
}
