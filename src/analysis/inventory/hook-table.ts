import {
  allAt,
  hiddenIn,
  itemsOf,
  membersOf,
  plainValue,
  stringAt,
  treeAt,
  versionsOf,
  type Member,
  type Tree,
} from '../../formats/tree';
import type { HookFacts } from '../../hosts/hook-facts';
import { readArguments } from './launches';
import type { Hook } from './model';
import { Excerpt } from '../../formats/shell/excerpt';
import type { ParsedCommand, Shell } from '../../formats/shell/model';
import { SOURCING } from '../../formats/shell/programs';
import { readLine } from '../../formats/shell/reader';

/** Linux passes no longer argument to a shell. */
const MAX_COMMAND_LENGTH = 128 * 1024;

type Found = Pick<Hook, 'event' | 'group' | 'handler' | 'position' | 'hiddenIn'>;

const NO_OP = 'exit 0';
/** Switches off the command that follows it. With no ` #` and no `: `, it can stand in unquoted YAML too. */
export const OFF_PREFIX = `${NO_OP};# disabled; `;

/** The handlers in a document's `hooks` table, misplaced ones too: a hook that the host drops still gets a row. */
export function hooksIn(text: string, root: Tree | undefined, shell: Shell, facts: HookFacts): Hook[] {
  return handlersIn(root, facts)
    .filter((found) => !found.hiddenIn)
    .map((found) => hookOf(text, found, shell, facts));
}

/** The handlers that are lost to a key that is written twice. One that is written again where it counts is not. */
export function hiddenHooksIn(text: string, root: Tree | undefined, shell: Shell, facts: HookFacts): Hook[] {
  const all = handlersIn(root, facts);
  const hidden = all.filter((found) => found.hiddenIn);
  const heeded = new Set(hidden.length > 0 ? all.filter((found) => !found.hiddenIn).map(contentOf) : []);
  return hidden
    .filter((found) => !heeded.has(contentOf(found)))
    .map((found) => hookOf(text, found, shell, facts));
}

/** The same for copies of one hook, in whatever order their keys are. */
export function contentOf({ event, group, handler }: Found): string {
  const fields = membersOf(handler).map(({ key, value }) => JSON.stringify([key, plainValue(value)]));
  return JSON.stringify([event.key, stringAt(group, 'matcher') || '*', fields.sort()]);
}

function hookOf(text: string, found: Found, shell: Shell, facts: HookFacts): Hook {
  const reading = readHandler(text, found.handler, shell, facts);
  const command = stringAt(found.handler, 'command');
  const hook = { ...found, shell, command, ...reading, script: mainScript(reading) };
  return hook.line?.text.startsWith(OFF_PREFIX) ? asSwitchedOff(hook, hook.line) : hook;
}

function handlersIn(root: Tree | undefined, facts: HookFacts): Found[] {
  return allAt(root, 'hooks').flatMap((table, index, tables) => {
    const hidden = new Set(hiddenIn(table.value));
    return (table.value.type === 'object' ? table.value.members : [])
      .filter((event) => !isRemark(event) && !facts.tableKeys?.includes(event.key))
      .flatMap((event) =>
        handlersUnder(event, index < tables.length - 1 ? table : hidden.has(event) ? event : undefined),
      );
  });
}

function handlersUnder(event: Member, outer: Member | undefined): Found[] {
  return listed(event.value).flatMap((entry, index) => {
    const lists = allAt(entry, 'hooks');
    if (lists.length === 0)
      return perCommand({ event, handler: entry, position: [index, 0], hiddenIn: outer });
    const hasOwnMatchers = lists.length > 1 && allAt(entry, 'matcher').length === lists.length;
    const versions = hasOwnMatchers ? versionsOf(entry) : [];
    return lists.flatMap((list, nth) => {
      const isHidden = nth < lists.length - 1;
      const group = (isHidden && versions[nth]) || entry;
      const hiddenIn = outer ?? (isHidden ? list : undefined);
      return listed(list.value).flatMap((handler, inner) =>
        perCommand({ event, group, handler, position: [index, inner], hiddenIn }),
      );
    });
  });
}

/** A handler with several commands is several hooks, of which the host sees the last. */
function perCommand(found: Found): Found[] {
  const hidden = allAt(found.handler, 'command').slice(0, -1);
  const versions = hidden.length > 0 ? versionsOf(found.handler) : [];
  return [
    ...hidden.flatMap((command, nth) => {
      const handler = versions[nth];
      return handler ? { ...found, handler, hiddenIn: found.hiddenIn ?? command } : [];
    }),
    found,
  ];
}

/** A handler's value for `key`, unless the host ignores that key. */
export function effectiveAt({ handlers }: HookFacts, handler: Tree, key: string): Tree | undefined {
  return [...handlers.values()].some(({ keys }) => keys.has(key)) ? treeAt(handler, key) : undefined;
}

/** Whether a member is a note for people: JSON has no comments, so they use keys that the host ignores. */
export function isRemark({ key, value }: Member): boolean {
  return value.type === 'scalar' && /^([_$#/]|(comment|description|id|name|note)$)/.test(key);
}

/** The string at `tree`, tied to its place in `text`. */
export function excerptOf(text: string, tree: Tree | undefined): Excerpt | undefined {
  const value = stringAt(tree);
  return tree && value !== undefined ? Excerpt.ofScalar(text, tree, value) : undefined;
}

/** It keeps the script and programs by which people know it, but needs and answers nothing. */
function asSwitchedOff(hook: Hook, line: Excerpt): Hook {
  const original = readLine(line.slice(OFF_PREFIX.length, line.text.length), hook.shell);
  const idle = {
    args: [],
    files: [],
    guard: 'checked',
    decidesExit: false,
    captured: true,
    usesPath: false,
  } as const;
  return {
    ...hook,
    switchedOff: true,
    command: NO_OP,
    line: line.slice(0, NO_OP.length),
    script: mainScript(original),
    launches: original.launches.map(({ program, name }) => ({ ...idle, program, name })),
    variables: [],
    syntax: {},
  };
}

/** A file that is sourced before another script only sets the stage for it. */
function mainScript({ launches }: ParsedCommand): string | undefined {
  const running = launches.filter(({ script }) => script);
  return (running.find(({ program = '' }) => !SOURCING.has(program)) ?? running[0])?.script;
}

function listed(tree: Tree): readonly Tree[] {
  if (tree.type === 'scalar' && tree.value === null) return [];
  return tree.type === 'array' ? itemsOf(tree) : [tree];
}

function readHandler(
  text: string,
  handler: Tree,
  shell: Shell,
  facts: HookFacts,
): ParsedCommand & Pick<Hook, 'line'> {
  const line = excerptOf(text, treeAt(handler, 'command'));
  const runsCommand = (stringAt(handler, 'type') ?? 'command') === 'command';
  const args = effectiveAt(facts, handler, 'args');
  if (line && runsCommand && args)
    return readArguments([line, ...itemsOf(args).flatMap((arg) => excerptOf(text, arg) ?? [])], shell);
  if (
    line &&
    runsCommand &&
    line.text.length <= MAX_COMMAND_LENGTH &&
    stringAt(effectiveAt(facts, handler, 'shell')) !== 'powershell'
  )
    return { line, ...readLine(line, shell) };
  return { launches: [], variables: [], syntax: {} };
}
