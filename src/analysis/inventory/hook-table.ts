import { basename, resolve } from 'node:path';
import { Excerpt } from '../../formats/shell/excerpt';
import type { Launch, ParsedCommand, Shell } from '../../formats/shell/model';
import { readPowerShell, type PowerShellLine } from '../../formats/shell/powershell';
import { SOURCING } from '../../formats/shell/programs';
import { readLine } from '../../formats/shell/reader';
import { itemsOf, membersOf, plainValue, stringAt, treeAt, type Tree } from '../../formats/tree';
import type { HookFacts } from '../../hosts/hook-facts';
import type { WrittenHook } from '../../hosts/hook-format';
import type { Host } from '../../hosts/host';
import { readArguments } from './launches';
import type { Hook } from './model';

/** Linux passes no longer argument to a shell. */
const MAX_COMMAND_LENGTH = 128 * 1024;

/** Makes a launch one that no rule judges. */
const IDLE = {
  args: [],
  files: [],
  guard: 'checked',
  decidesExit: false,
  captured: true,
  usesPath: false,
} as const;

const NO_OP = 'exit 0';
/** Switches off the command that follows it. With no ` #` and no `: `, it can stand in unquoted YAML too. */
export const OFF_PREFIX = `${NO_OP};# disabled; `;

/** The hooks in a document. Hidden ones are lost to a key that is written twice, and not written again where it counts. */
export function hooksIn(
  text: string,
  root: Tree | undefined,
  shell: Shell,
  { hookFormat, hookFacts }: Host,
): { hooks: Hook[]; hiddenHooks: Hook[] } {
  const all = hookFormat.read(root);
  const [seen, hidden] = [all.filter((each) => !each.hiddenIn), all.filter((each) => each.hiddenIn)];
  const kept = new Set(hidden.length > 0 ? seen.map(contentOf) : []);
  const parse = (written: WrittenHook): Hook => hookOf(text, written, shell, hookFacts);
  return {
    hooks: seen.map(parse),
    hiddenHooks: hidden.filter((each) => !kept.has(contentOf(each))).map(parse),
  };
}

/** The same for copies of one hook, in whatever order their keys are. */
export function contentOf({ event, nodes, handler }: WrittenHook): string {
  const fields = membersOf(handler).map(({ key, value }) => JSON.stringify([key, plainValue(value)]));
  return JSON.stringify([event.key, stringAt(nodes.matcher) || '*', fields.sort()]);
}

function hookOf(text: string, written: WrittenHook, outer: Shell, facts: HookFacts): Hook {
  const folder = stringAt(written.nodes.folder);
  const shell = folder ? { ...outer, folder: resolve(outer.folder, folder) } : outer;
  const parsed = parseCommand(text, written, shell, facts);
  const command = stringAt(commandOf(written, shell));
  const hook = { ...written, shell, command, ...parsed, script: mainScript(parsed) };
  const line = hook.line ?? hook.powerShellLine;
  return line?.text.startsWith(OFF_PREFIX) ? asSwitchedOff(hook, line, facts) : hook;
}

/** The one that runs on this system. */
export function commandOf({ nodes, handler }: WrittenHook, { isOnWindows }: Shell): Tree | undefined {
  if (!isOnWindows || nodes.args) return nodes.command;
  return [nodes.windowsCommand, treeAt(handler, 'command'), nodes.command].find(
    (each) => stringAt(each) !== undefined,
  );
}

export function readInPowerShell(line: Excerpt, shell: Shell, { variables }: HookFacts): PowerShellLine {
  return readPowerShell(
    line,
    shell,
    (variable) => variables.fillsForPowerShell?.(variable, shell.variables) ?? false,
  );
}

/** A handler's value for `key`, unless the host ignores that key. */
export function effectiveAt({ handlers }: HookFacts, handler: Tree, key: string): Tree | undefined {
  return [...handlers.values()].some(({ keys }) => keys.has(key)) ? treeAt(handler, key) : undefined;
}

/** The string at `tree`, tied to its place in `text`. */
export function excerptOf(text: string, tree: Tree | undefined): Excerpt | undefined {
  const value = stringAt(tree);
  return tree && value !== undefined ? Excerpt.ofScalar(text, tree, value) : undefined;
}

/** It keeps the script and programs by which people know it, but needs and answers nothing. */
function asSwitchedOff(hook: Hook, line: Excerpt, facts: HookFacts): Hook {
  const rest = line.slice(OFF_PREFIX.length, line.text.length);
  const original = hook.line ? readLine(rest, hook.shell) : readInPowerShell(rest, hook.shell, facts);
  return {
    ...hook,
    switchedOff: true,
    command: NO_OP,
    line: hook.line?.slice(0, NO_OP.length),
    script: mainScript(original),
    launches: original.launches.map(({ program, name }) => ({ ...IDLE, program, name })),
    variables: [],
    syntax: {},
  };
}

/** A file that is sourced before another script only sets the stage for it. */
function mainScript({ launches }: ParsedCommand): string | undefined {
  const running = launches.filter(({ script }) => script);
  return (running.find(({ program = '' }) => !SOURCING.has(program)) ?? running[0])?.script;
}

function parseCommand(
  text: string,
  written: WrittenHook,
  shell: Shell,
  facts: HookFacts,
): ParsedCommand & Pick<Hook, 'line' | 'powerShellLine'> {
  const { handler, nodes } = written;
  const line = excerptOf(text, commandOf(written, shell));
  const runsCommand = (stringAt(handler, 'type') ?? 'command') === 'command';
  const args = effectiveAt(facts, handler, 'args') && nodes.args;
  if (line && runsCommand && args)
    return readArguments([line, ...itemsOf(args).flatMap((arg) => excerptOf(text, arg) ?? [])], shell);
  if (!line || !runsCommand || line.text.length > MAX_COMMAND_LENGTH)
    return { launches: [], variables: [], syntax: {} };
  const named = stringAt(effectiveAt(facts, handler, 'shell'));
  // A handler may have its command only under a key for other systems, such as `bash`.
  const hasOwn = (nodes.windowsCommand ?? treeAt(handler, 'command')) !== undefined;
  if (named ? named !== 'powershell' : !(shell.isPowerShell && hasOwn))
    return { line, ...readLine(line, shell) };
  const { launches, variables, syntax } = readInPowerShell(line, shell, facts);
  const other = nodes.windowsCommand && excerptOf(text, nodes.command);
  const unread = other && !launches.some(({ script }) => script) ? scriptsAlsoIn(line, other, shell) : [];
  return { powerShellLine: line, launches: [...launches, ...unread], variables, syntax };
}

/** The command for other systems tells which script one for Windows runs, where that one cannot be followed. */
function scriptsAlsoIn(line: Excerpt, other: Excerpt, shell: Shell): Launch[] {
  return readLine(other, shell)
    .launches.filter(({ script }) => script && line.text.includes(basename(script)))
    .map((launch) => ({ ...launch, ...IDLE, args: launch.args }));
}
