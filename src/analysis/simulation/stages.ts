// The stages that a call, a skill or an agent goes through, each with the events that happen in it.
import { capabilityOf } from '../../hosts';
import type { Host } from '../../hosts/host';
import type { CallSpec, EventOccurrence, EventSequence } from '../../hosts/simulator';
import { isUserOnly } from '../inventory/activation';
import { agentOf } from '../inventory/definitions';
import { effectiveText, isFork, textOf } from '../inventory/fields';
import { eventOf } from '../inventory/item';
import type { Definition, Inventory } from '../inventory/model';

export type StageId = 'typed' | 'called' | 'main' | 'subagent';

export interface Stage {
  readonly id: StageId;
  readonly title: string;
  readonly occurrences: readonly EventOccurrence[];
  /** The skills and agents whose own hooks are in question. */
  readonly owners: readonly Definition[];
  /** Whether any of the owners may or may not be at work. */
  readonly ownersMayBeIdle?: boolean;
  /** The occurrences that come before the owners' hooks are in place. */
  readonly early?: readonly EventOccurrence[];
}

export function mainStage(occurrences: readonly EventOccurrence[], host: Host, { files }: Inventory): Stage {
  const owners = files.flatMap((file) =>
    file.kind === 'settings' || file.host !== host || file.hooks.length === 0 ? [] : file,
  );
  return { id: 'main', title: 'On the main thread', occurrences, owners, ownersMayBeIdle: true };
}

export function stagesOfCall(call: CallSpec, host: Host, inventory: Inventory): Stage[] {
  const main = mainStage(sequenceOf(host).ofCall(call), host, inventory);
  return [main, { ...main, id: 'subagent', title: 'In a fork or subagent' }];
}

/** `call` narrows the work that the skill does down to one tool call. */
export function stagesOfSkill(skill: Definition, call: CallSpec | undefined, inventory: Inventory): Stage[] {
  const { name, host } = skill;
  const eventSequence = sequenceOf(host);
  const work = eventSequence.ofCall(call);
  const { off } = host.definitionFacts.switchWords;
  const typed = off.includes(effectiveText(skill, 'user-invocable')?.toLowerCase() ?? '')
    ? undefined
    : eventSequence.typed;
  const entries = [
    ...(typed
      ? [opening('typed', `When the user types ${typed.prefix}${name}`, typed.occurrences(name), skill)]
      : []),
    ...(isUserOnly(skill, inventory) ? [] : [called(eventSequence.skillTool, skill)]),
  ];
  if (isFork(skill)) return [...entries, forkOf(skill, work, inventory)];
  // The event that opens a subagent still belongs to the main thread.
  const occurrences = eventSequence.ofSubagent(undefined, work);
  const inSubagent = occurrences.slice(occurrences.findIndex((occurrence) => work.includes(occurrence)));
  return [
    ...entries,
    {
      id: 'main',
      title: 'From then on, on the main thread',
      occurrences: withRarerEvents([...work, ...eventSequence.turnEnd], skill),
      owners: [skill],
    },
    { id: 'subagent', title: 'In a subagent that it starts', occurrences: inSubagent, owners: [skill] },
  ];
}

export function stagesOfAgent(agent: Definition, call: CallSpec | undefined): Stage[] {
  const eventSequence = sequenceOf(agent.host);
  const occurrences = withRarerEvents(
    eventSequence.ofSubagent(agent.name, eventSequence.ofCall(call)),
    agent,
  );
  return [
    { ...called(eventSequence.agentTool, agent), owners: [] },
    { id: 'subagent', title: 'In the subagent', occurrences, owners: [agent] },
  ];
}

function sequenceOf(host: Host): EventSequence {
  return capabilityOf(host, 'simulator').eventSequence;
}

function opening(id: StageId, title: string, occurrences: EventOccurrence[], owner: Definition): Stage {
  const early = occurrences.filter(({ isOpening }) => isOpening);
  return { id, title, occurrences, early, owners: isFork(owner) ? [] : [owner] };
}

function called(tool: string, file: Definition): Stage {
  const occurrences = sequenceOf(file.host).ofCall({ tool, argument: file.name });
  return opening('called', `When the model calls the ${tool} tool, on the main thread`, occurrences, file);
}

function forkOf(skill: Definition, work: EventOccurrence[], inventory: Inventory): Stage {
  const { definitionFacts } = skill.host;
  const agent = agentOf(skill, inventory);
  const builtIn = definitionFacts.agent.builtIn.find((name) => name === textOf(skill, 'agent'));
  const name = agent?.name ?? builtIn ?? definitionFacts.defaultAgent;
  const owners = agent ? [skill, agent] : [skill];
  const occurrences = withRarerEvents(sequenceOf(skill.host).ofSubagent(name, work), ...owners);
  return { id: 'subagent', title: `In the fork, which the agent ${name} runs`, occurrences, owners };
}

/** Every hook of a skill or agent is accounted for, also one on an event outside the usual sequence. */
function withRarerEvents(
  occurrences: readonly EventOccurrence[],
  ...owners: Definition[]
): EventOccurrence[] {
  const events = new Set(owners.flatMap((file) => file.hooks.map((hook) => eventOf({ file, hook }))));
  const rarer = [...events].filter((event) => !occurrences.some((occurrence) => occurrence.event === event));
  return [...occurrences, ...rarer.map((event) => ({ event, only: 'if that happens meanwhile' }))];
}
