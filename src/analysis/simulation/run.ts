import { jsonValue, parseJson } from '../../formats/json';
import { capabilityOf } from '../../hosts';
import type { Judgement } from '../../hosts/simulator';
import { MEGABYTE } from '../../platform/disk';
import { Refusal } from '../../platform/errors';
import { MAX_OUTPUT_BYTES, type Execution } from '../../platform/processes/execute';
import { locate } from '../../platform/text';
import { asText, isFields, type Fields } from '../../platform/unknown';
import { eventOf, locationOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { onCommand } from '../rules/rule';
import { findingsOn } from '../status/findings';
import { awaitsUser, obstaclesTo } from '../status/obstacles';
import { isError } from '../status/remark';
import { executeHook, runnableOf, type RunnableHook, type RunOptions } from './execute-hook';
import { handlerOf, labelOf, placeOf } from './hook';
import type { HookRun } from './hook-run';
import { match } from './match';
import { withPayload } from './scenario';

export { runAsText, type HookRun } from './hook-run';

/** Really runs a hook on `payload`, as its host would, and says what the host would make of the answer. */
export async function runHook(
  inventory: Inventory,
  item: HookItem,
  payload: string,
  signal?: AbortSignal,
): Promise<HookRun> {
  const refusal = whyNotRunnable(item);
  if (refusal) throw new Refusal(refusal, locationOf(item));
  const input = readPayload(payload);
  const run = (fields: Fields): Promise<Execution & Judgement> =>
    runAndJudge(inventory, runnableOf(item), fields, { signal });
  const { isCut, ...first } = await run(input);
  const obstacles = obstaclesTo(item, inventory);
  // A hook that only waits for approval is judged as it will be once it has that.
  const whyNot = obstacles.find((each) => !awaitsUser(each))?.reason ?? missOf(item, input, inventory);
  const obstacle = whyNot ?? obstacles[0]?.reason;
  const suspicions = findingsOn(item, inventory).filter(({ isSuspect }) => isSuspect);
  const saysNothing = first.outcome === 'proceed' && first.stdout.trim() === '' && suspicions.length > 0;
  const warnings = [
    obstacle
      ? `${item.file.host.title} would not run this hook at all. ${obstacle}`
      : findingsOn(item, inventory).find(isError)?.message,
    ...first.warnings,
    ...suspicions
      .filter(({ message }) => !message.includes(first.verdict))
      .map((finding) => onCommand(finding).message),
    first.outcome === 'block' && (await loopWarning(item, input, run)),
    isCut && `Tackle has kept and judged only the first ${MAX_OUTPUT_BYTES / MEGABYTE} MB of the output.`,
  ];
  return {
    name: labelOf(item),
    host: item.file.host.id,
    event: eventOf(item),
    place: placeOf(locationOf(item), inventory.project),
    ...first,
    ...(saysNothing && {
      verdict: `${item.file.host.title} will go on as usual, but the hook does not act as written.`,
    }),
    runs: whyNot === undefined,
    ...(whyNot !== undefined && {
      outcome: 'proceed',
      verdict: `${item.file.host.title} will go on as usual, because it does not run this hook. If it did, the outcome would be "${first.outcome}".`,
      toModel: undefined,
      toUser: undefined,
    }),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}

/** Why Tackle cannot run this hook, if it cannot. */
export function whyNotRunnable(item: HookItem): string | undefined {
  const { host } = item.file;
  const { type = 'command' } = handlerOf(item);
  if (type !== 'command' && host.hookFacts.handlers.has(asText(type) ?? ''))
    return `A hook of type ${JSON.stringify(type)} needs a server or a model, and Tackle uses no network.`;
  if (item.file.mods?.includes(item.hook))
    return `It is a mod, which only ${host.title} can run, and which may deny the call.`;
  if (type !== 'command' || !item.hook.command) return 'This hook has no command to run.';
  return host.hookFacts.events.has(eventOf(item))
    ? undefined
    : `${host.title} has no event "${eventOf(item)}", so it never runs this hook.`;
}

export function readPayload(payload: string): Fields {
  const text = payload.replace(/^\ufeff/, '');
  const input = jsonValue(text);
  if (isFields(input)) return input;
  const { problem } = parseJson(text);
  if (!problem) throw new Refusal('The payload must be one JSON object, in { and }.');
  const { line } = locate({ path: '', text }, problem.start);
  throw new Refusal(`The payload is not JSON: on line ${line}, ${problem.message}.`);
}

export async function runAndJudge(
  inventory: Inventory,
  hook: RunnableHook,
  input: Fields,
  options: RunOptions,
): Promise<Execution & Judgement> {
  const execution = await executeHook(inventory, hook, input, options);
  if (options.signal?.aborted) throw new Refusal('The run was cancelled.');
  const reply = {
    ...execution,
    terminationReason: execution.terminationReason && `the hook ${execution.terminationReason}`,
  };
  const simulator = capabilityOf(hook.host, 'simulator');
  const call = simulator.callIn(input);
  return { ...reply, ...simulator.judge(hook.event, hook.handler, reply, call?.tool, call?.argument) };
}

function missOf(item: HookItem, input: Fields, inventory: Inventory): string | undefined {
  return match(item, withPayload({ event: eventOf(item) }, input, item.file.host), inventory).miss;
}

/** After a block on a stop event the host runs the hook again, with a flag that says so. */
async function loopWarning(
  item: HookItem,
  input: Fields,
  run: (input: Fields) => Promise<Judgement>,
): Promise<string | undefined> {
  const flag = item.file.host.hookFacts.events.get(eventOf(item))?.repeatFlag;
  if (flag === undefined) return undefined;
  const blocksAgain = input[flag] === true || (await run({ ...input, [flag]: true })).outcome === 'block';
  return blocksAgain
    ? `It blocks even when "${flag}" is true, so the agent loops until the host gives up. Let it pass then.`
    : undefined;
}
