import { claude } from './claude';
import { codex } from './codex';
import type { HostId } from './envelope';
import { gemini } from './gemini';
import type { Host } from './host';

export const HOSTS: Readonly<Record<HostId, Host>> = { claude, codex, gemini };

export function isHostId(name: string): name is HostId {
  return Object.hasOwn(HOSTS, name);
}
