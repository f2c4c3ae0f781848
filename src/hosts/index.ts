import { claude } from './claude';
import { codex } from './codex';
import type { HostId } from './envelope';
import { gemini } from './gemini';
import type { Work } from './hook-facts';
import type { Host } from './host';

export const HOSTS: Readonly<Record<HostId, Host>> = { claude, codex, gemini };

/** The host that goes without saying. */
export const DEFAULT_HOST = claude;

export function isHostId(name: string): name is HostId {
  return Object.hasOwn(HOSTS, name);
}

/** What `host` calls a tool that is known by another name elsewhere, if it has one for that work. */
export function toolIn({ hookFacts }: Host, name: string): string | undefined {
  if (hookFacts.tools.has(name)) return name;
  const [work] =
    Object.values(HOSTS)
      .flatMap((other) => Object.entries(other.hookFacts.toolFor))
      .find(([, tool]) => tool === name) ?? [];
  return hookFacts.mistakenTools?.get(name) ?? hookFacts.toolFor[work as Work];
}
