import { Option, type Command } from 'commander';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, Refusal } from '../../../../platform/errors';
import { decode } from '../../../../platform/text-file';
import { labelOf, matcherOf, placeOf } from '../../../../analysis/simulation/hook';
import { samplePayload } from '../../../../analysis/simulation/payload';
import { runAsText, runHook, type HookRun } from '../../../../analysis/simulation/run';
import { HOSTS } from '../../../../hosts';
import { eventOf, locationOf, type HookItem } from '../../../../analysis/inventory/item';
import { scan } from '../../../../analysis/inventory/scan';
import { currentContext } from '../../context';
import { EXIT, formatOption, print, printJson, table, type FormatOptions } from '../../output';
import { findHooks, onEvent } from './find-hook';
import { wrongUsage } from './usage';

interface Options extends FormatOptions {
  readonly host?: string;
  readonly event?: string;
  readonly tool?: string;
  readonly payload?: string;
  readonly printPayload?: boolean;
}

export function run(hooks: Command): void {
  hooks
    .command('run')
    .description('really run one hook on a sample event, and say what the host would do with its answer')
    .argument('<hook>', 'an id from `tackle status`, a script, an event, or file:line')
    .option('--event <event>', 'choose among the hooks that the name fits')
    .addOption(new Option('--host <host>', 'choose among them by host').choices(Object.keys(HOSTS)))
    .option('--tool <tool>', 'the tool that the sample calls')
    .addOption(
      new Option('--payload <file>', 'the input for the hook, or - for stdin').conflicts([
        'tool',
        'printPayload',
      ]),
    )
    .option('--print-payload', 'print the sample to edit, and run nothing')
    .addOption(formatOption())
    .action(runNamed);
}

async function runNamed(name: string, options: Options): Promise<void> {
  const { host, event, tool } = options;
  const context = currentContext();
  const inventory = scan(context);
  const named = findHooks(name, inventory, context).filter(
    ({ file }) => (host ?? file.host.id) === file.host.id,
  );
  const found = preferring(tool, event === undefined ? named : named.filter(onEvent(event)));
  const [item] = found;
  if (!item)
    wrongUsage(
      `No hook here fits "${name}"${event ? ` on ${event}` : ''}. \`tackle status\` lists them all.`,
    );
  if (found.length > 1) wrongUsage(choices(name, found, inventory.project));
  if (tool !== undefined && !item.file.host.hookFacts.events.get(eventOf(item))?.aboutCall)
    wrongUsage(`--tool does not apply, because ${eventOf(item)} is about no tool call.`);

  const payload =
    options.payload === undefined ? samplePayload(inventory, item, tool) : await readInput(options.payload);
  if (options.printPayload) print(payload);
  else report(await runHook(inventory, item, payload, interruption()), options);
}

function report(result: HookRun, { format }: FormatOptions): void {
  if (format === 'json') printJson(result);
  else print(runAsText(result));
  if (result.outcome === 'ignore') process.exitCode = EXIT.failure;
}

/** Those that match the tool, if any do. */
function preferring(tool: string | undefined, items: HookItem[]): HookItem[] {
  const matching = items.filter(
    (item) => tool && item.file.host.hookFacts.matches(matcherOf(item), tool, eventOf(item)),
  );
  return matching.length > 0 ? matching : items;
}

function choices(name: string, items: readonly HookItem[], project: string): string {
  const rows = items.map((item) => [
    placeOf(locationOf(item), project),
    eventOf(item),
    matcherOf(item),
    labelOf(item),
  ]);
  return [
    `"${name}" fits ${items.length} hooks. Name one by file:line, or add ${new Set(items.map(({ file }) => file.host)).size > 1 ? '--host or ' : ''}--event:`,
    ...table(rows),
  ].join('\n  ');
}

async function readInput(path: string): Promise<string> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw new Refusal(`The payload cannot be read (${messageOf(error)}).`);
  });
  return decode(path, bytes).text;
}

/** The hook has a process group of its own, which Ctrl+C does not reach. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => controller.abort());
  return controller.signal;
}
