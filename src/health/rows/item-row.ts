import { identityOf } from '../../analysis/inventory/identity';
import { locationOf, type HookItem, type Item } from '../../analysis/inventory/item';
import type { Inventory, Definition, Hook } from '../../analysis/inventory/model';
import { itemReadings } from '../../analysis/inventory/readers';
import { labelOf } from '../../analysis/simulation/hook';
import { subjectOf } from '../../analysis/simulation/subject';
import { isError } from '../../analysis/status/remark';
import { blockerRemarks, statusOf } from '../../analysis/status/status';
import { stringAt, treeAt } from '../../formats/tree';
import { clip, locate, oneLine } from '../../platform/text';
import { hostsToCopyTo } from '../../setup/authoring/copy';
import { scopesToMoveTo } from '../../setup/authoring/move';
import { canSwitch } from '../../setup/authoring/toggle';
import { mergeAcrossHosts } from '../check/merge-across-hosts';
import { reportOf } from '../check/report';
import { applying, type Row } from './model';

const MAX_NAME = 60;

type Naming = Pick<Row, 'id' | 'kind' | 'name' | 'version' | 'path' | 'events'>;

/** The row of a hook, skill or agent that is not one of Tackle's components. */
export function itemRow(item: Item, inventory: Inventory): Row {
  const { place } = item.file;
  const status = statusOf(item, inventory);
  const { switches, off, findings, blocker, isSuspect } = status;
  const isBroken = findings.some(isError);
  const reports = mergeAcrossHosts(findings.map(reportOf), inventory.disk);
  const hasSwitch = canSwitch(inventory, item);
  return {
    ...(item.hook ? hookNaming(item) : definitionNaming(item.file)),
    scope: place.scope,
    plugin: place.plugin?.name,
    state: off ? 'disabled' : isBroken ? 'broken' : blocker ? 'inactive' : isSuspect ? 'suspect' : 'healthy',
    hosts: itemReadings(item, inventory).map(({ file }) => file.host.id),
    location: locationOf(item),
    identity: identityOf(item),
    remarks: off
      ? [off]
      : [
          ...(isBroken ? [] : blockerRemarks(status)),
          ...reports.map(({ severity, message, source, span }) => ({
            severity,
            message,
            location: locate(source, span.start),
          })),
          ...switches,
        ],
    actions: applying({
      openScript: item.hook?.script && inventory.disk.isFile(item.hook.script),
      explain: subjectOf(item),
      runHook: item.file.host.simulator && item.hook?.command && !item.hook.switchedOff,
      enable: hasSwitch && switches.length > 0,
      disable: hasSwitch && !off,
      move: scopesToMoveTo(inventory, item).length > 0,
      copyToHost: hostsToCopyTo(inventory, item).length > 0,
    }),
  };
}

export function triggerOf({ event, nodes }: Hook): string {
  const matcher = stringAt(nodes.matcher);
  return clip(oneLine(matcher ? `${event.key}(${matcher})` : event.key), MAX_NAME);
}

function definitionNaming({ kind, name, source, frontmatter, place }: Definition): Naming {
  const version = treeAt(frontmatter.root, 'version') ?? treeAt(frontmatter.root, 'metadata', 'version');
  return {
    id: place.scope === 'user' ? `user:${name}` : name,
    kind,
    name,
    // As it is written: to YAML, 1.10 is the number 1.1.
    version: version
      ? clip(stringAt(version) ?? source.text.slice(version.start, version.end), MAX_NAME)
      : place.plugin?.version,
    path: source.path,
    events: [],
  };
}

function hookNaming(item: HookItem): Naming {
  const { file, hook } = item;
  const name = labelOf(item);
  const owner = file.kind === 'settings' ? (file.place.plugin?.name ?? file.place.scope) : file.name;
  return {
    id: `${owner}:${hook.event.key}:${name}`,
    kind: 'hook',
    name,
    version: file.place.plugin?.version,
    path: hook.script ?? file.source.path,
    events: [
      file.kind === 'settings' ? triggerOf(hook) : `${triggerOf(hook)} in the ${file.kind} ${file.name}`,
    ],
  };
}
