// Runs every hook that a host would run for a call or an event, on a scratch copy of the project.
import { dirname, join } from 'node:path';
import { HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { STATE_FOLDER, TACKLE_FOLDER } from '../../platform/layout';
import { ScratchCopy } from '../../platform/scratch-copy';
import { hostsOfProject, userHas } from '../inventory/activation';
import type { Inventory } from '../inventory/model';
import { hooksOf } from './hook';
import { occurrencesOn, type Scenario } from './scenario';
import { Simulation, type SimulationOptions } from './simulation';
import type { Verdict } from './verdict';

/** Lends `use` a scratch copy of the project, which any number of simulations can share in turn. */
export async function withScratchCopy<T>(
  inventory: Inventory,
  use: (copy: ScratchCopy) => Promise<T>,
): Promise<T> {
  const { project, environment } = inventory;
  const inProject = (folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => (folder ? join(project, folder) : []));
  const hosts = Object.values(HOSTS);
  const scripts = hooksOf(inventory).flatMap(({ hook: { script } }) => script ?? []);
  const copy = new ScratchCopy(project, {
    first: [
      ...scripts,
      ...scripts.map(dirname).filter((folder) => folder !== project),
      ...inProject([TACKLE_FOLDER, ...hosts.map(({ folder }) => folder)]),
    ],
    leftOut: inProject([STATE_FOLDER, ...hosts.map(({ worktreesFolder }) => worktreesFolder)]),
    variables: environment.variables,
  });
  try {
    return await use(copy);
  } finally {
    copy.dispose();
  }
}

/** One verdict for each host that has this tool or event. Approval is assumed on a host that this user lacks. */
export function verdictsOn(
  inventory: Inventory,
  scenario: Scenario,
  hosts: readonly Host[] = hostsOfProject(inventory),
  signal?: AbortSignal,
): Promise<Verdict[]> {
  const able = hosts.filter((host) => occurrencesOn(host, scenario).length > 0);
  if (able.length === 0)
    throw new Refusal(`There is no such tool or event in ${hosts.map(({ title }) => title).join(' or ')}.`);
  return withScratchCopy(inventory, async (copy) => {
    const verdicts = [];
    for (const host of able)
      verdicts.push(
        await simulate(inventory, copy, host, scenario, {
          assumesApproval: !userHas(host, inventory),
          signal,
        }),
      );
    return verdicts;
  });
}

export function simulate(
  inventory: Inventory,
  copy: ScratchCopy,
  host: Host,
  scenario: Scenario,
  options: SimulationOptions,
): Promise<Verdict> {
  return new Simulation(inventory, copy, host, scenario, options).run();
}
