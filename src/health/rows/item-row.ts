import { summaryOf } from '../../analysis/inventory/hook-summary';
import { identityOf } from '../../analysis/inventory/identity';
import { locationOf, type HookItem, type Item } from '../../analysis/inventory/item';
import type { Inventory, Definition, Hook } from '../../analysis/inventory/model';
import { itemReadings } from '../../analysis/inventory/readers';
import type { Finding } from '../../analysis/rules/rule';
import { labelOf } from '../../analysis/simulation/hook';
import { subjectOf } from '../../analysis/simulation/subject';
import { skillFactsOf } from '../../analysis/skills/skill-facts';
import { castsDoubt } from '../../analysis/status/findings';
import { isError, remarkOf, type Remark } from '../../analysis/status/remark';
import { blockerRemarks, statusOf, type ItemStatus } from '../../analysis/status/status';
import { stringAt, treeAt } from '../../formats/tree';
import type { HostId } from '../../hosts/registry';
import { clip, oneLine } from '../../platform/text';
import { hostsToCopyTo } from '../../setup/authoring/copy';
import { scopesToMoveTo } from '../../setup/authoring/move';
import { canSwitch } from '../../setup/authoring/toggle';
import { mergeAcrossHosts } from '../check/merge-across-hosts';
import { reportOf } from '../check/report';
import { causeFirst } from './cause-first';
import { fixesWithin } from './fixes';
import { applying, type Row, type State } from './model';

const MAX_NAME = 60;

type Naming = Pick<Row, 'id' | 'kind' | 'name' | 'version' | 'path' | 'events'>;

/** The row of a hook, skill or agent that is not one of Tackle's components. */
export function itemRow(item: Item, inventory: Inventory): Row {
  const { place } = item.file;
  const status = statusOf(item, inventory);
  const { switches, off } = status;
  const hosts = itemReadings(item, inventory).map(({ file }) => file.host.id);
  const [state, holdsIn] = stateOf(status);
  const affected = hosts.filter((host) => holdsIn.includes(host));
  const remarks = off
    ? [off]
    : [...remarksOf(status, inventory).map(causeFirst), ...unreadScript(item, inventory), ...switches];
  const skill = skillFactsOf(item, inventory);
  const hasSwitch = canSwitch(inventory, item);
  return {
    ...(item.hook ? hookNaming(item) : definitionNaming(item.file)),
    scope: place.scope,
    plugin: place.plugin?.name,
    pluginRoot: place.plugin?.root,
    state,
    hosts,
    affectedHosts: affected.length > 0 && affected.length < hosts.length ? affected : undefined,
    location: locationOf(item),
    identity: identityOf(item),
    skill,
    remarks,
    actions: applying({
      fix: remarks.some(({ fixable }) => fixable),
      openScript: item.hook?.script && inventory.disk.isFile(item.hook.script),
      explain: subjectOf(item),
      explainSkill: skill,
      inspect: item.file.host.inspection && (!item.hook || place.plugin),
      runHook: item.file.host.simulator && item.hook?.command && !item.hook.switchedOff,
      enable: hasSwitch && switches.length > 0,
      disable: hasSwitch && !off,
      move: scopesToMoveTo(inventory, item).length > 0,
      copyToHost: hostsToCopyTo(inventory, item).length > 0,
    }),
  };
}

/** With the hosts that bring it about, where it is a fault. */
function stateOf({ off, findings, blocked, doubts }: ItemStatus): [State, readonly HostId[]] {
  const hostsOf = (some: readonly Finding[]): HostId[] => some.map(({ file }) => file.host.id);
  if (off) return ['disabled', []];
  const faults: [State, readonly HostId[]][] = [
    ['broken', hostsOf(findings.filter(isError))],
    ['inactive', blocked],
    ['suspect', hostsOf(doubts)],
  ];
  return faults.find(([, hosts]) => hosts.length > 0) ?? ['healthy', []];
}

/** The first is the one that decides the state. */
function remarksOf(status: ItemStatus, { disk, project, outerProject = project }: Inventory): Remark[] {
  const { findings, blocker } = status;
  const weightOf = (finding: Finding): number =>
    isError(finding) ? 3 : finding.message === blocker?.remark.message ? 2 : Number(castsDoubt(finding));
  const reports = findings
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .map((finding) => ({ ...reportOf(finding), finding }));
  return [
    ...(findings.some(isError) ? [] : blockerRemarks(status)),
    ...mergeAcrossHosts(reports, disk).map(({ finding, message }) =>
      remarkOf({ ...finding, message, fixes: fixesWithin(outerProject, finding) }),
    ),
  ];
}

/** Without it, a row with no finding would seem to vouch for the script. */
function unreadScript(item: Item, inventory: Inventory): Remark[] {
  const script = item.hook?.script;
  if (!item.hook || !script || !inventory.disk.isFile(script)) return [];
  if (summaryOf(item, inventory)?.followed.has(script)) return [];
  const message =
    'Script not read: Tackle checks only how it is started. It reads shell, Python, JavaScript and TypeScript, unless they are minified or very large.';
  return [{ severity: 'info', message }];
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
