import { join } from 'node:path';
import type { Disk } from '../platform/disk';
import { Refusal } from '../platform/errors';
import { HOSTS } from './generated/hosts';
import type { ToolKind } from './hook-facts';
import type { Host } from './host';
import type { HostId } from './registry';

export { HOSTS };

const LACKING = { simulator: 'predict or run the hooks of', porting: 'copy skills and agents from or to' };

export type HostWith<Capability extends keyof Host> = Host & Required<Pick<Host, Capability>>;

export function lackOf({ title }: Host, name: keyof typeof LACKING): string {
  return `Tackle cannot ${LACKING[name]} ${title}.`;
}

/** For an action that is asked of a host which may lack it. Menus hide such an action. */
export function capabilityOf<Name extends keyof typeof LACKING>(
  host: Host,
  name: Name,
): NonNullable<Host[Name]> {
  const capability = host[name];
  if (!capability) throw new Refusal(lackOf(host, name));
  return capability;
}

export function hostsWith<Capability extends keyof Host>(capability: Capability): HostWith<Capability>[] {
  return Object.values(HOSTS).filter((each): each is HostWith<Capability> => capability in each);
}

/** The host on which a feature runs that needs only one. */
export function hostWith<Capability extends keyof Host>(capability: Capability): HostWith<Capability> {
  const [host] = hostsWith(capability);
  if (!host) throw new Error(`No host has ${capability}.`);
  return host;
}

/** Where nothing points to any host, the first in the registry is meant. */
export function orDefaultHost(hosts: readonly Host[]): readonly Host[] {
  return hosts.length > 0 ? hosts : Object.values(HOSTS).slice(0, 1);
}

export function isInProject(host: Host, project: string, disk: Disk): boolean {
  return host.isUsedIn?.(project, disk) ?? disk.isFolder(join(project, host.folder));
}

/** Whether a list or a question must name these hosts. The default host alone goes without saying. */
export function needsHostNames(ids: readonly HostId[]): boolean {
  const [first] = Object.keys(HOSTS);
  return ids.some((id) => id !== first);
}

/** What `host` calls a tool that is known by another name elsewhere, if it has one for that work. */
export function toolIn({ hookFacts }: Host, name: string): string | undefined {
  if (hookFacts.tools.has(name)) return name;
  const work = toolKindOf(name);
  return hookFacts.mistakenTools?.get(name) ?? (work && hookFacts.toolFor[work]);
}

/** The kind of work that any host's tool of this name does. */
export function toolKindOf(name: string): ToolKind | undefined {
  const pairs = Object.values(HOSTS).flatMap(({ hookFacts }) => Object.entries(hookFacts.toolFor));
  return pairs.find(([, tool]) => tool === name)?.[0] as ToolKind | undefined;
}
