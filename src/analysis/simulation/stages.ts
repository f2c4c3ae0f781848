// The stages that a call, a skill or an agent goes through, each with the events that happen in it.
import type { Call, Moment } from '../../hosts/firing';
import type { Host } from '../../hosts/host';
import { agentOf } from '../inventory/definitions';
import { heededText, isFork, textOf } from '../inventory/fields';
import { eventOf } from '../inventory/item';
import type { Definition, Inventory } from '../inventory/model';
import { isUserOnly } from '../inventory/standing';

export type StageId = 'typed' | 'called' | 'main' | 'subagent';

export interface Stage {
  readonly id: StageId;
  readonly title: string;
  readonly moments: readonly Moment[];
  /** The skills and agents whose own hooks are in question. */
  readonly owners: readonly Definition[];
  /** Whether any of the owners may or may not be at work. */
  readonly ownersMayBeIdle?: boolean;
  /** The moments that come before the owners' hooks are in place. */
  readonly early?: readonly Moment[];
}

export function stagesOfCall(call: Call, host: Host, { files }: Inventory): Stage[] {
  const moments = host.firing.course.ofCall(call);
  const owners = files.flatMap((file) =>
    file.kind === 'settings' || file.host !== host || file.hooks.length === 0 ? [] : file,
  );
  return [
    { id: 'main', title: 'On the main thread', moments, owners, ownersMayBeIdle: true },
    { id: 'subagent', title: 'In a fork or subagent', moments, owners, ownersMayBeIdle: true },
  ];
}

/** `call` narrows the work that the skill does down to one tool call. */
export function stagesOfSkill(skill: Definition, call: Call | undefined, inventory: Inventory): Stage[] {
  const { name, host } = skill;
  const { course } = host.firing;
  const work = course.ofCall(call);
  const { off } = host.definitionFacts.switchWords;
  const typed = off.includes(heededText(skill, 'user-invocable')?.toLowerCase() ?? '')
    ? undefined
    : course.typed;
  const entries = [
    ...(typed
      ? [opening('typed', `When the user types ${typed.prefix}${name}`, typed.moments(name), skill)]
      : []),
    ...(isUserOnly(skill, inventory) ? [] : [called(course.skillTool, skill)]),
  ];
  if (isFork(skill)) return [...entries, forkOf(skill, work, inventory)];
  // The event that opens a subagent still belongs to the main thread.
  const moments = course.ofSubagent(undefined, work);
  const inSubagent = moments.slice(moments.findIndex((moment) => work.includes(moment)));
  return [
    ...entries,
    {
      id: 'main',
      title: 'From then on, on the main thread',
      moments: withRarerEvents([...work, course.turnEnd], skill),
      owners: [skill],
    },
    { id: 'subagent', title: 'In a subagent that it starts', moments: inSubagent, owners: [skill] },
  ];
}

export function stagesOfAgent(agent: Definition, call: Call | undefined): Stage[] {
  const { course } = agent.host.firing;
  const moments = withRarerEvents(course.ofSubagent(agent.name, course.ofCall(call)), agent);
  return [
    { ...called(course.agentTool, agent), owners: [] },
    { id: 'subagent', title: 'In the subagent', moments, owners: [agent] },
  ];
}

function opening(id: StageId, title: string, moments: Moment[], owner: Definition): Stage {
  const early = moments.filter(({ isOpening }) => isOpening);
  return { id, title, moments, early, owners: isFork(owner) ? [] : [owner] };
}

function called(tool: string, file: Definition): Stage {
  const moments = file.host.firing.course.ofCall({ tool, argument: file.name });
  return opening('called', `When the model calls the ${tool} tool, on the main thread`, moments, file);
}

function forkOf(skill: Definition, work: Moment[], inventory: Inventory): Stage {
  const { definitionFacts, firing } = skill.host;
  const agent = agentOf(skill, inventory);
  const builtIn = definitionFacts.agent.builtIn.find((name) => name === textOf(skill, 'agent'));
  const name = agent?.name ?? builtIn ?? definitionFacts.defaultAgent;
  const owners = agent ? [skill, agent] : [skill];
  const moments = withRarerEvents(firing.course.ofSubagent(name, work), ...owners);
  return { id: 'subagent', title: `In the fork, which the agent ${name} runs`, moments, owners };
}

/** Every hook of a skill or agent is accounted for, also one on an event outside the usual course. */
function withRarerEvents(moments: readonly Moment[], ...owners: Definition[]): Moment[] {
  const events = new Set(owners.flatMap((file) => file.hooks.map((hook) => eventOf({ file, hook }))));
  const rarer = [...events].filter((event) => !moments.some((moment) => moment.event === event));
  return [...moments, ...rarer.map((event) => ({ event, only: 'if that happens meanwhile' }))];
}
