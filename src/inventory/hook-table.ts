import { itemsOf, membersOf, stringAt, treeAt, type Member, type Tree } from '../base/tree';
import type { HookFacts } from '../hosts/hook-facts';
import { readArguments } from './launches';
import type { Hook } from './model';
import { Excerpt } from './shell/excerpt';
import type { Reading, Shell } from './shell/model';
import { SOURCING } from './shell/programs';
import { readLine } from './shell/reader';

/** Linux passes no longer argument to a shell. */
const MAX_COMMAND_LENGTH = 128 * 1024;

const NO_OP = 'exit 0';
/** Switches off the command that follows it. With no ` #` and no `: `, it can stand in unquoted YAML too. */
export const OFF_PREFIX = `${NO_OP};# disabled; `;

/** The handlers in a document's `hooks` table, misplaced ones too: a hook that the host drops still gets a row. */
export function hooksIn(text: string, root: Tree | undefined, shell: Shell, facts: HookFacts): Hook[] {
  const hookOf = (
    event: Member,
    group: Tree | undefined,
    handler: Tree,
    ...position: [number, number]
  ): Hook => {
    const reading = readHandler(text, handler, shell, facts);
    const script = mainScript(reading);
    const command = stringAt(handler, 'command');
    const hook = { event, group, handler, position, shell, command, ...reading, script };
    return hook.line?.text.startsWith(OFF_PREFIX) ? asSwitchedOff(hook, hook.line) : hook;
  };
  return membersOf(treeAt(root, 'hooks'))
    .filter((event) => !isRemark(event) && !facts.tableKeys?.includes(event.key))
    .flatMap((event) =>
      listed(event.value).flatMap((entry, index) => {
        const handlers = treeAt(entry, 'hooks');
        if (!handlers) return [hookOf(event, undefined, entry, index, 0)];
        return listed(handlers).map((handler, inner) => hookOf(event, entry, handler, index, inner));
      }),
    );
}

/** A handler's value for `key`, unless the host ignores that key. */
export function heededAt({ handlers }: HookFacts, handler: Tree, key: string): Tree | undefined {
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
function mainScript({ launches }: Reading): string | undefined {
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
): Reading & Pick<Hook, 'line'> {
  const line = excerptOf(text, treeAt(handler, 'command'));
  const runsCommand = (stringAt(handler, 'type') ?? 'command') === 'command';
  const args = heededAt(facts, handler, 'args');
  if (line && runsCommand && args)
    return readArguments([line, ...itemsOf(args).flatMap((arg) => excerptOf(text, arg) ?? [])], shell);
  if (
    line &&
    runsCommand &&
    line.text.length <= MAX_COMMAND_LENGTH &&
    stringAt(heededAt(facts, handler, 'shell')) !== 'powershell'
  )
    return { line, ...readLine(line, shell) };
  return { launches: [], variables: [], syntax: {} };
}
