// How skills and agents relate to each other. The tables are built once for each inventory.
import type { Host } from '../../hosts/host';
import { factsOf, isFork, isLoaded, textOf } from './fields';
import type { Definition, Inventory } from './model';

type Kind = Definition['kind'];

interface Tables {
  /** What the host loads, by name. Of namesakes, only the winner. */
  readonly active: Readonly<Record<Kind, ReadonlyMap<string, Definition>>>;
  /** The forked skills that name each agent. */
  readonly users: ReadonlyMap<string, readonly Definition[]>;
}

/** Wraps a function so that it runs once for each host of an inventory. */
export function perHost<T>(compute: (host: Host, inventory: Inventory) => T): typeof compute {
  const results = new WeakMap<Inventory, Map<Host, T>>();
  return (host, inventory) => {
    const byHost = results.get(inventory) ?? new Map<Host, T>();
    const result = byHost.get(host) ?? compute(host, inventory);
    results.set(inventory, byHost.set(host, result));
    return result;
  };
}

const tablesOf = perHost((host, { files }): Tables => {
  const active = { skill: new Map<string, Definition>(), agent: new Map<string, Definition>() };
  const users = new Map<string, Definition[]>();
  const loaded = files.filter(
    (file): file is Definition => file.kind !== 'settings' && file.host === host && isLoaded(file),
  );
  for (const where of host.definitionFacts.precedence) {
    for (const file of loaded.filter(({ place }) => `${place.scope} ${place.kind}` === where)) {
      if (active[file.kind].has(file.name)) continue;
      active[file.kind].set(file.name, file);
      const agent = isFork(file) && textOf(file, 'agent');
      if (!agent) continue;
      if (!users.has(agent)) users.set(agent, []);
      users.get(agent)?.push(file);
    }
  }
  return { active, users };
});

/** The skills or agents that the host loads, by name and in order of precedence. */
export function activeOf(kind: Kind, host: Host, inventory: Inventory): ReadonlyMap<string, Definition> {
  return tablesOf(host, inventory).active[kind];
}

/** The file of the agent that a skill's `agent:` names. A built-in agent has none. */
export function agentOf(skill: Definition, inventory: Inventory): Definition | undefined {
  const name = textOf(skill, 'agent');
  return name === undefined ? undefined : activeOf('agent', skill.host, inventory).get(name);
}

/** The forked skills that run in this agent. */
export function skillsUsing(agent: Definition, inventory: Inventory): readonly Definition[] {
  const { active, users } = tablesOf(agent.host, inventory);
  return active.agent.get(agent.name) === agent ? (users.get(agent.name) ?? []) : [];
}

/** The namesake that the host takes instead of this file, if there is one. */
export function shadowedBy(file: Definition, inventory: Inventory): Definition | undefined {
  const winner = activeOf(file.kind, file.host, inventory).get(file.name);
  return winner !== file && !factsOf(file).keepsNamesakes && isLoaded(file) ? winner : undefined;
}
