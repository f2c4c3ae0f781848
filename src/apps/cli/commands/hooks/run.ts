import { Option, type Command } from 'commander';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { hostsOfProject } from '../../../../analysis/inventory/activation';
import { eventOf, locationOf, type HookItem } from '../../../../analysis/inventory/item';
import { scan } from '../../../../analysis/inventory/scan';
import { nearest } from '../../../../analysis/rules/nearest';
import { callOn, isTool, KNOWN_TOOLS, parseCall } from '../../../../analysis/simulation/call';
import { labelOf, matcherOf, placeOf } from '../../../../analysis/simulation/hook';
import { samplePayload } from '../../../../analysis/simulation/payload';
import { readPayload, runAsText, runHook, type HookRun } from '../../../../analysis/simulation/run';
import { verdictsOn } from '../../../../analysis/simulation/simulate';
import { verdictAsJson, verdictAsText } from '../../../../analysis/simulation/verdict';
import { HOSTS } from '../../../../hosts';
import type { HostId } from '../../../../hosts/registry';
import type { CallSpec } from '../../../../hosts/simulator';
import { messageOf, Refusal } from '../../../../platform/errors';
import { decode } from '../../../../platform/text-file';
import { asText } from '../../../../platform/unknown';
import { currentContext } from '../../context';
import { EXIT, formatOption, print, printJson, table, type FormatOptions } from '../../output';
import { findHooks, onEvent } from './find-hook';
import { hostOption, interruption, wrongUsage } from './usage';

interface Options extends FormatOptions {
  readonly host?: HostId;
  readonly event?: string;
  readonly tool?: string;
  readonly payload?: string;
  readonly printPayload?: boolean;
}

export function run(hooks: Command): void {
  hooks
    .command('run')
    .description('really run one hook, or all the hooks of a call, and say what the host would do')
    .argument('[hook]', 'an id from `tackle status`, a script, an event, or file:line')
    .option(
      '--event <event>',
      'choose among the hooks that the name fits, or run all the hooks of this event',
    )
    .addOption(hostOption('leave the other hosts out'))
    .option('--tool <call>', 'a tool, or a call such as "Bash(git push)"')
    .addOption(
      new Option('--payload <file>', 'the input for the hook, or - for stdin').conflicts([
        'tool',
        'printPayload',
      ]),
    )
    .option('--print-payload', 'print the sample to edit, and run nothing')
    .addOption(formatOption())
    .action((name: string | undefined, options: Options) =>
      name === undefined ? runAll(options) : runNamed(name, options),
    );
}

async function runAll({ host, event, tool, payload, printPayload, format }: Options): Promise<void> {
  if (printPayload) wrongUsage('Name the hook whose payload to print.');
  const inventory = scan(currentContext());
  const input = payload === undefined ? undefined : readPayload(await readInput(payload));
  const call = tool === undefined ? undefined : parseCall(tool);
  const scenario = { call, event: event ?? asText(input?.hook_event_name), payload: input };
  if (!call && !scenario.event) wrongUsage('Name a hook, or give a call such as --tool "Bash(git push)".');
  if (call && !isTool(call.tool, host ? [HOSTS[host]] : hostsOfProject(inventory))) {
    const meant = nearest(
      call.tool,
      KNOWN_TOOLS.filter((each) => each !== call.tool),
    );
    wrongUsage(`No host here has a tool "${call.tool}".${meant ? ` Did you mean "${meant}"?` : ''}`);
  }
  const verdicts = await verdictsOn(inventory, scenario, host && [HOSTS[host]], interruption());
  const { project } = inventory;
  if (format === 'json') printJson({ verdicts: verdicts.map((verdict) => verdictAsJson(verdict, project)) });
  else print(verdicts.map((verdict) => verdictAsText(verdict, project)).join('\n\n'));
  if (verdicts.some(({ outcome }) => outcome === 'ignore')) process.exitCode = EXIT.failure;
}

async function runNamed(name: string, options: Options): Promise<void> {
  const { host, event } = options;
  const call = options.tool === undefined ? undefined : parseCall(options.tool);
  const context = currentContext();
  const inventory = scan(context);
  const named = findHooks(name, inventory, context).filter(
    ({ file }) => (host ?? file.host.id) === file.host.id,
  );
  const fitting = preferring(call, event === undefined ? named : named.filter(onEvent(event)));
  // A hook that several hosts read is one hook, and is run for the first of them.
  const found = fitting.filter(
    ({ file, hook }, index) =>
      !fitting
        .slice(0, index)
        .some(
          (other) =>
            other.file.source.path === file.source.path && other.hook.handler.start === hook.handler.start,
        ),
  );
  const [item] = found;
  if (!item)
    wrongUsage(
      `No hook here fits "${name}"${event ? ` on ${event}` : ''}. \`tackle status\` lists them all.`,
    );
  if (found.length > 1) wrongUsage(choices(name, found, inventory.project));
  if (call && !item.file.host.hookFacts.events.get(eventOf(item))?.aboutCall)
    wrongUsage(`--tool does not apply, because ${eventOf(item)} is about no tool call.`);

  const payload =
    options.payload === undefined ? samplePayload(inventory, item, call) : await readInput(options.payload);
  if (options.printPayload) print(payload);
  else report(await runHook(inventory, item, payload, interruption()), options);
}

function report(result: HookRun, { format }: FormatOptions): void {
  if (format === 'json') printJson(result);
  else print(runAsText(result));
  if (result.outcome === 'ignore') process.exitCode = EXIT.failure;
}

/** Those that match the tool, if any do. */
function preferring(call: CallSpec | undefined, items: HookItem[]): HookItem[] {
  const matching = items.filter((item) => isMatched(item, call?.tool));
  const inOwnTerms = items.filter((item) => isMatched(item, call && callOn(item.file.host, call)?.tool));
  return [matching, inOwnTerms].find(({ length }) => length > 0) ?? items;
}

function isMatched(item: HookItem, tool: string | undefined): boolean {
  return tool !== undefined && item.file.host.hookFacts.matches(matcherOf(item), tool, eventOf(item));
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
