// Decides, for each hook and each occurrence of a stage, whether the host runs it.
import type { Host, ProjectContext } from '../../hosts/host';
import type { EventOccurrence } from '../../hosts/simulator';
import { eventOf, hookItemsIn, locationOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { ownRoot } from '../rules/hooks/support/launches';
import { nearest } from '../rules/nearest';
import { castsDoubt, findingsOn } from '../status/findings';
import { awaitsUser, obstaclesTo } from '../status/obstacles';
import { isError } from '../status/remark';
import type { ExplainedStage, Prediction } from './explanation';
import { handlerOf, hooksOf, labelOf, placeOf } from './hook';
import { match } from './match';
import { mainStage, type Stage } from './stages';

export interface PredictedOutcome extends Pick<Prediction, 'runs' | 'only' | 'why' | 'suspect'> {
  readonly item: HookItem;
  /** Whether it is only meant for something else. */
  readonly isMiss?: boolean;
}

interface Assumptions {
  /** Whether the folder counts as trusted, and each hook as approved. */
  readonly assumesApproval?: boolean;
  /** Where the call is made, if not in the inventory's project. */
  readonly context?: ProjectContext;
}

/** Each hook of one occurrence on the main thread. */
export function predictAt(
  occurrence: EventOccurrence,
  host: Host,
  inventory: Inventory,
  assumptions: Assumptions,
): PredictedOutcome[] {
  const stage = mainStage([occurrence], host, inventory);
  return predictStage(stage, host, inventory, assumptions);
}

export function predict(stages: readonly Stage[], host: Host, inventory: Inventory): ExplainedStage[] {
  const outcomes = stages.map((stage) => predictStage(stage, host, inventory, {}));
  // A hook for other calls is worth a line only if it has none elsewhere.
  const listed = new Set(outcomes.flat().flatMap(({ item, isMiss }) => (isMiss ? [] : item.hook)));
  const isWorthListing = ({ item, isMiss }: PredictedOutcome): boolean => {
    if (isMiss && listed.has(item.hook)) return false;
    listed.add(item.hook);
    return true;
  };
  return stages.map(({ id, title }, index) => ({
    id,
    host: host.id,
    title,
    hooks: (outcomes[index] ?? []).filter(isWorthListing).map(predictionOf),
  }));
}

function predictStage(
  stage: Stage,
  host: Host,
  inventory: Inventory,
  assumptions: Assumptions,
): PredictedOutcome[] {
  const everywhere = hooksOf(inventory).filter(({ file }) => file.kind === 'settings' && file.host === host);
  const hooks = [...everywhere, ...stage.owners.flatMap(hookItemsIn)];
  return stage.occurrences.flatMap((occurrence) =>
    withoutDuplicates(
      hooks
        .filter((item) => isMeantFor(item, occurrence, stage))
        .map((item) => predictHook(item, occurrence, stage, inventory, assumptions)),
      inventory,
    ),
  );
}

/** A hook under a misspelt event seems to apply as well. */
function isMeantFor(item: HookItem, { event }: EventOccurrence, { occurrences }: Stage): boolean {
  const { events, eventsByOtherName } = item.file.host.hookFacts;
  const written = eventOf(item);
  if (events.has(written) || occurrences.some((occurrence) => occurrence.event === written))
    return written === event;
  return (eventsByOtherName.get(written) ?? nearest(written, events.keys())) === event;
}

function predictHook(
  item: HookItem,
  occurrence: EventOccurrence,
  stage: Stage,
  inventory: Inventory,
  { assumesApproval, context = inventory }: Assumptions,
): PredictedOutcome {
  const { file, hook } = item;
  const { miss, only } = match(item, occurrence, context);
  if (miss) return { item, runs: false, only: [], why: miss, isMiss: true };
  const obstacle = obstaclesTo(item, inventory).find((each) => !(assumesApproval && awaitsUser(each)));
  const why = obstacle?.reason ?? outOfReach(item, occurrence, stage);
  if (why) return { item, runs: false, only: [], why };
  if (!file.host.hookFacts.events.has(eventOf(item)))
    return { item, runs: false, only: [], why: `${file.host.title} has no such event.` };
  const renamed =
    hook.event.key === occurrence.event
      ? undefined
      : `An agent's ${hook.event.key} becomes ${occurrence.event}.`;
  const doubts = findingsOn(item, inventory).filter(castsDoubt);
  const error = doubts.find(isError);
  return {
    item,
    runs: true,
    only: [...(occurrence.only ? [occurrence.only] : []), ...only, ...ownerClauses(item, stage)],
    why: (error ?? doubts[0])?.message ?? renamed,
    ...(!error && doubts.length > 0 && { suspect: true }),
  };
}

/** Why the hook of a skill or an agent, sound as it is, does not fire here. */
function outOfReach(
  { file }: HookItem,
  occurrence: EventOccurrence,
  { id, early }: Stage,
): string | undefined {
  if (file.kind === 'settings') return undefined;
  if (file.kind === 'skill' && id === 'subagent') return "A skill's hooks do not fire in a fork or subagent.";
  if (file.kind === 'agent' && id !== 'subagent') return `It fires only inside the agent ${file.name}.`;
  if (early?.includes(occurrence)) return "The skill's hooks are not in place yet.";
  return file.host.simulator?.eventSequence.unheardBy?.[file.kind].includes(occurrence.event)
    ? `${occurrence.event} never reaches this ${file.kind}'s own hooks.`
    : undefined;
}

function ownerClauses(item: HookItem, { ownersMayBeIdle }: Stage): string[] {
  const { file } = item;
  if (file.kind === 'settings') return [];
  const active =
    file.kind === 'skill' ? `once the skill ${file.name} has been used` : `in the agent ${file.name}`;
  return [
    ...(ownersMayBeIdle ? [active] : []),
    ...(file.kind === 'skill' && handlerOf(item).once === true ? ['the first time'] : []),
  ];
}

/** Of identical handlers the host runs one. Those of different plugins or skills count as different. */
function withoutDuplicates(
  outcomes: readonly PredictedOutcome[],
  { project }: Inventory,
): PredictedOutcome[] {
  const running = new Map<string, PredictedOutcome[]>();
  return outcomes.map((outcome) => {
    const { identityKeys } = outcome.item.file.host.hookFacts;
    if (!outcome.runs || !identityKeys) return outcome;
    const handler = handlerOf(outcome.item);
    const identity = JSON.stringify([
      ownRoot(outcome.item.file, outcome.item.hook),
      identityKeys.map((key) => handler[key]),
    ]);
    const earlier = running.get(identity) ?? [];
    const original = earlier.find(({ only }) => only.every((clause) => outcome.only.includes(clause)));
    if (!original) {
      running.set(identity, [...earlier, outcome]);
      return outcome;
    }
    const why = `It is the same as ${placeOf(locationOf(original.item), project)}, and the two run once.`;
    return { item: outcome.item, runs: false, only: [], why };
  });
}

function predictionOf({ item, runs, only, why, suspect }: PredictedOutcome): Prediction {
  const { scope } = item.file.place;
  return {
    event: eventOf(item),
    name: labelOf(item),
    scope,
    location: locationOf(item),
    runs,
    only,
    why,
    ...(suspect && { suspect }),
  };
}
