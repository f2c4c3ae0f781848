import { extname, join } from 'node:path';
import { capabilityOf } from '../../hosts';
import type { Host } from '../../hosts/host';
import type { CallSpec, SampleRequest } from '../../hosts/simulator';
import { Disk } from '../../platform/disk';
import { SKIPPED_NAMES } from '../../platform/git/changes';
import type { Fields } from '../../platform/unknown';
import { activeOf } from '../inventory/definitions';
import { eventOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { callOn, fileOf } from './call';
import { conditionOf, matcherOf } from './hook';

const MAX_ENTRIES = 2000;
const SOURCE_ENDING = /^\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|cs|c|cpp)$/;

/** What the host might send this hook, as JSON for the user to edit. `call` overrules the matcher. */
export function samplePayload(inventory: Inventory, item: HookItem, call?: CallSpec): string {
  const { file } = item;
  const fit = {
    event: eventOf(item),
    matcher: matcherOf(item),
    condition: conditionOf(item),
    agent: file.kind === 'agent' ? file.name : undefined,
  };
  return JSON.stringify(
    payloadFor(inventory, file.host, fit, call && (callOn(file.host, call) ?? call)),
    null,
    2,
  );
}

/** `call` is in the host's own terms. */
export function payloadFor(
  inventory: Inventory,
  host: Host,
  fit: Pick<SampleRequest, 'event' | 'matcher' | 'condition' | 'agent'>,
  call?: CallSpec,
): Fields {
  // Its own disk, or the editor would go on watching all that is looked at here.
  const disk = new Disk();
  const sample = {
    ...fit,
    ...(call && { ...call, argument: fileOf(call, inventory) ?? call.argument }),
    skills: [...activeOf('skill', host, inventory).keys()],
    agents: [...activeOf('agent', host, inventory).keys(), ...host.definitionFacts.agent.builtIn],
    files: call?.argument === undefined ? someFiles(inventory.project, disk) : [],
  };
  return capabilityOf(host, 'simulator').payload(sample, { ...inventory, disk });
}

/** Source code first, and of that what lies nearest to the top. */
function someFiles(project: string, disk: Disk): string[] {
  const entries = [''];
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) break;
    const names = disk.list(join(project, entry)).filter((name) => !SKIPPED_NAMES.test(name));
    entries.push(...names.slice(0, MAX_ENTRIES).map((name) => join(entry, name)));
  }
  const isSource = (path: string): number => Number(SOURCE_ENDING.test(extname(path)));
  return entries
    .filter((entry) => disk.isFile(join(project, entry)))
    .sort((a, b) => isSource(b) - isSource(a));
}
