import { join } from 'node:path';
import { identityOf } from '../../analysis/inventory/identity';
import { locationOf, type HookItem, type Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { withSharedScripts } from '../../analysis/inventory/shared-scripts';
import { programMissing } from '../../analysis/rules/hooks/program-missing';
import type { Finding } from '../../analysis/rules/rule';
import { subjectOf } from '../../analysis/simulation/subject';
import { skillFactsOf } from '../../analysis/skills/skill-facts';
import { isError, remarkOf, type Remark } from '../../analysis/status/remark';
import { blockerRemarks, settingsErrorsAt, statusOf } from '../../analysis/status/status';
import { commonJsSyntaxError } from '../../formats/javascript';
import { HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import { isHostId } from '../../hosts/registry';
import { lacksProgram } from '../../platform/programs';
import type { Fields } from '../../platform/unknown';
import { GIT_HOOK, GUARD, RUNNER, type Component } from '../../setup/components/catalogue';
import type { SetupContext } from '../../setup/components/context';
import { isEntryEdited, startsScript } from '../../setup/components/entries';
import { installedHandlers } from '../../setup/components/history';
import { settingsFileOf } from '../../setup/components/host-settings';
import { inspect, type Inspection } from '../../setup/components/inspect';
import type { Lock } from '../../setup/components/lock';
import { hasSwitch } from '../../setup/components/toggle';
import { causeFirst } from './cause-first';
import { gitHookState } from './git-hook';
import { triggerOf } from './item-row';
import { applying, type Row, type State } from './model';

/** Whether an item is a component's file, or an entry in the project's settings that runs it. */
export function isPartOf({ file, hook }: Item, component: Component, { project }: SetupContext): boolean {
  if (!hook) return file.source.path === join(project, component.path);
  // Its entries belong to the scripts that they name.
  if (component === RUNNER) return false;
  const isProjects =
    file.kind === (component === GUARD ? 'agent' : 'settings') &&
    ['project', 'local'].includes(file.place.scope);
  return (
    isProjects &&
    !hook.switchedOff &&
    hook.launches.some((launch) => startsScript(launch, project, component))
  );
}

/** One row for a component, whatever the number of its `parts`. */
export function componentRow(
  context: SetupContext,
  lock: Lock,
  component: Component,
  parts: readonly Item[],
  inventory: Inventory,
): Row {
  const inspection = inspect(context, lock, component);
  const { path, file, locked, version, template, isOutdated, isNewer } = inspection;
  const { id, kind, triggers } = component;
  const entries = parts.filter((part): part is HookItem => part.hook !== undefined);
  const [first] = parts;

  const ownRuns = entries.flatMap(({ file, hook }) =>
    withSharedScripts(hook).flatMap((each) => (each.script === path ? { file, hook: each } : [])),
  );
  const shared = ownRuns.filter((run) => !entries.some(({ hook }) => hook === run.hook));
  const statuses = [...parts, ...shared].map((part) => statusOf(part, inventory));
  const offs = statuses.map(({ off }) => off);
  const git = component === GIT_HOOK && !locked?.disabled ? gitHookState(context, lock) : {};
  // A hook that one host has switched off still runs on the others.
  const off = first
    ? offs.every(Boolean)
      ? offs[0]
      : undefined
    : (git.off ?? (locked?.disabled && SWITCHED_OFF));
  const wired = new Map(
    Object.values(HOSTS)
      .filter((host) => host.id in lock.hosts)
      .map((host) => [host, installedHandlers(context, host, component, locked)]),
  );
  const unwired = off ? [] : unwiredEvents(wired, entries);
  const dropped = unwired.length > 0 ? settingsErrorsAt(settingsPaths(context, lock), inventory) : [];
  const gap = dropped.length > 0 ? undefined : (gapOf(component, inspection, unwired) ?? git.gap);
  const waiting = git.obstacle ?? statuses.flatMap(blockerRemarks)[0];
  const findings = [...dropped, ...statuses.flatMap(({ findings }) => findings)].filter(
    (each) => !isAboutNode(each),
  );
  const lacksNode = kind === 'hook' && lacksProgram('node', context.environment, context.disk);
  const faults = withoutRepeats([
    ...(lacksNode ? [NO_NODE] : []),
    ...findings.map(remarkOf),
    ...(ownRuns.length > 0 && component !== GUARD ? [] : scriptFaults(inspection)),
  ]);
  const isEdited =
    inspection.isEdited || (component !== GUARD && entries.some((entry) => isEditedEntry(entry, wired)));

  const states: [State, unknown][] = [
    ['disabled', off],
    ['missing', gap],
    ['broken', faults.some(isError)],
    ['outdated', isOutdated],
    ['inactive', git.obstacle ?? statuses.some(({ blocker }) => blocker)],
    ['suspect', lacksNode || statuses.some(({ doubts }) => doubts.length > 0)],
    ['modified', isEdited],
  ];
  const skill = first && skillFactsOf(first, inventory);
  const canSwitch = hasSwitch(component, (host) => inventory.setups.get(host));
  return {
    id,
    kind: kind === 'file' ? 'script' : kind,
    name: id,
    scope: 'project',
    hosts:
      component === GIT_HOOK
        ? []
        : (component.hosts ?? Object.keys(lock.hosts)).filter(isHostId).filter((id) => id in lock.hosts),
    state: states.find(([, holds]) => holds)?.[0] ?? 'healthy',
    version,
    path,
    location: first ? locationOf(first) : { file: path, line: 1, column: 1 },
    identity: first && identityOf(first),
    skill,
    events:
      entries.length > 0
        ? [...new Set(entries.map(({ hook }) => triggerOf(hook)))]
        : component === GIT_HOOK
          ? ['git pre-commit']
          : triggers.map(({ event }) => event),
    remarks: off
      ? [off]
      : gap
        ? [{ severity: 'error', message: gap }]
        : [...(waiting ? [waiting] : []), ...faults].map(causeFirst),
    actions: applying({
      update: !isNewer && (isOutdated || !file || gap),
      openScript: file && entries.length > 0,
      compare: file,
      reset: isEdited && !isNewer,
      explainSkill: skill,
      explain: first && subjectOf(first),
      runHook: file && entries[0]?.file.host.simulator,
      enable: off && !git.off && canSwitch,
      disable: !off && canSwitch,
    }),
    component: {
      shippedVersion: template.version,
      isUnwired: gap !== undefined && unwired.length > 0 && !isNewer,
    },
  };
}

const NO_NODE: Remark = { severity: 'warning', message: 'It does nothing, since node is not on PATH.' };
const SWITCHED_OFF: Remark = { severity: 'info', message: 'Switched off for this project.' };

function settingsPaths({ project }: SetupContext, lock: Lock): string[] {
  return Object.values(HOSTS)
    .filter(({ id }) => id in lock.hosts)
    .map((host) => join(project, settingsFileOf(host, lock)));
}

/** The handlers that were wired, by host and event, as far as this release knows them. */
type Wired = ReadonlyMap<Host, Record<string, Fields> | undefined>;

function unwiredEvents(wired: Wired, entries: readonly HookItem[]): string[] {
  return [...wired].flatMap(([host, handlers = {}]) =>
    Object.keys(handlers).filter(
      (event) => !entries.some(({ file, hook }) => file.host === host && hook.event.key === event),
    ),
  );
}

function isEditedEntry({ file, hook }: HookItem, wired: Wired): boolean {
  const handlers = wired.get(file.host);
  return handlers !== undefined && isEntryEdited(file.host, hook, handlers);
}

function gapOf(
  { path }: Component,
  { file, locked }: Inspection,
  unwired: readonly string[],
): string | undefined {
  if (!locked)
    return file
      ? `A file that Tackle did not install is at ${path}.`
      : 'This release adds it. An update installs it.';
  if (!file) return `${path} is gone or blank. An update restores it.`;
  return unwired.length > 0
    ? `The settings no longer run it on ${unwired.join(', ')}. An update restores that.`
    : undefined;
}

/** A missing `node` is the machine's fault, and has a row of its own. */
function isAboutNode({ rule, file, span }: Finding): boolean {
  return rule === programMissing.id && file.source.text.slice(span.start, span.end) === 'node';
}

/** No rule reads a script that no host's settings start. */
function scriptFaults({ path, file }: Inspection): Remark[] {
  const error = path.endsWith('.cjs') && file && commonJsSyntaxError(file.text);
  return error
    ? [
        {
          severity: 'error',
          message: `Node cannot load it: ${error.message}.`,
          location: { file: file.path, line: error.line, column: 1 },
        },
      ]
    : [];
}

function withoutRepeats(remarks: readonly Remark[]): Remark[] {
  return remarks.filter(
    ({ message }, index) => remarks.findIndex((other) => other.message === message) === index,
  );
}
