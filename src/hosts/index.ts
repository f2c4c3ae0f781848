import { claude } from './claude';
import type { HostId } from './envelope';
import type { Host } from './host';

export const HOSTS: Readonly<Record<HostId, Host>> = { claude };

export function isHostId(name: string): name is HostId {
  return Object.hasOwn(HOSTS, name);
}
