// Every template as each release shipped it. An update merges from these, so the lock needs no copy.
import { join } from 'node:path';
import { HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import { perContent } from '../../platform/disk';
import type { Fields } from '../../platform/unknown';
import type { Component } from './catalogue';
import type { SetupContext } from './context';
import { isNested } from './entries';
import { shippedHandlers } from './handlers';
import type { LockedComponent } from './lock';
import { templateOf } from './template';

export const HISTORY_FILE = 'dist/template-history.json';

type Package = Pick<SetupContext, 'disk' | 'packageRoot'>;

interface Release {
  readonly lines: readonly string[];
  /** The handlers, by host and event. */
  readonly wiring?: Readonly<Record<string, Record<string, Fields> | undefined>>;
}

/** By template and stamp. */
type History = Record<string, Record<string, Release | undefined> | undefined>;

const historyIn = perContent(({ text }) => JSON.parse(text) as History);

export function releasedText(from: Package, component: Component, version: string): string | undefined {
  return releaseOf(from, component, version)?.lines.join('\n');
}

/** The handlers that were wired for a component, by event. Nothing, where this release does not know them. */
export function installedHandlers(
  from: SetupContext,
  host: Host,
  component: Component,
  locked: LockedComponent | undefined,
): Record<string, Fields> | undefined {
  if (!locked?.wiring) return undefined;
  return locked.wiring === templateOf(from, component).version
    ? shippedHandlers(host, component, isNested(from))
    : releaseOf(from, component, locked.wiring)?.wiring?.[host.id];
}

/** What the history must hold under the template's present stamp. */
export function currentRelease(from: Package, component: Component): Release {
  const lines = templateOf(from, component).text.split('\n');
  const wiring = Object.values(HOSTS).map((host) => [host.id, shippedHandlers(host, component)] as const);
  return component.triggers.length > 0 ? { lines, wiring: Object.fromEntries(wiring) } : { lines };
}

function releaseOf(
  { disk, packageRoot }: Package,
  { template }: Component,
  version: string,
): Release | undefined {
  const file = disk.readText(join(packageRoot, HISTORY_FILE));
  return file && historyIn(file)[template]?.[version];
}
