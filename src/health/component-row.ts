import { join } from 'node:path';
import { commonJsSyntaxError } from '../base/javascript';
import type { Component } from '../components/catalogue';
import type { Context } from '../components/context';
import { entriesOf } from '../components/entries';
import { inspect, isEntryEdited, type Inspection } from '../components/inspect';
import type { Lock } from '../components/lock';
import { HOSTS } from '../hosts';
import { locationOf } from '../inventory/item';
import type { SettingsFile } from '../inventory/model';
import { programMissing } from '../rules/hooks/program-missing';
import { eventOf } from './inventory-rows';
import type { Remark, Row, State } from './model';
import { isError, remarkOf, type Verdicts } from './verdicts';

/** What a host's settings hold of one hook component. */
interface Wired {
  readonly missingEvents: readonly string[];
  readonly hasEntries: boolean;
  readonly isEdited: boolean;
}

export function componentRow(context: Context, lock: Lock, component: Component, verdicts: Verdicts): Row {
  const inspection = inspect(context, lock, component);
  const { path, file, locked, version, template } = inspection;
  const { files } = verdicts.inventory;
  const uses = files.flatMap((each) =>
    each.hooks.filter(({ script }) => script === path).map((hook) => ({ file: each, hook })),
  );
  const definition = files.find(({ source }) => source.path === path);
  const wired = wiredOf(context, lock, component, verdicts);
  const [firstUse] = uses;

  const parked: Remark | undefined =
    locked?.disabled && !wired.hasEntries
      ? { severity: 'info', message: 'Switched off for this project.' }
      : undefined;
  const off =
    parked ??
    (definition
      ? verdicts.switchedOff(definition, 'skill')
      : firstUse && verdicts.switchedOff(firstUse.file, 'hook'));
  const isUnwired = !off && wired.missingEvents.length > 0;
  const gaps = gapsOf(component, inspection, isUnwired ? wired.missingEvents : []);
  // A missing `node` is the machine's fault, and has a row of its own.
  const findings = definition
    ? verdicts.onFile(definition)
    : uses
        .flatMap((use) => verdicts.onHook(use.file, use.hook))
        .filter(({ rule }) => rule !== programMissing.id);
  const faults = [
    ...new Map(
      [...findings.map(remarkOf), ...scriptFaults(component, inspection)].map((each) => [each.message, each]),
    ).values(),
  ];
  const isEdited = inspection.isEdited || wired.isEdited;

  const states: [State, boolean][] = [
    ['disabled', off !== undefined],
    ['missing', gaps.length > 0],
    ['broken', faults.some(isError)],
    ['outdated', inspection.isOutdated],
    ['modified', isEdited],
  ];
  return {
    id: component.id,
    kind: component.kind,
    name: component.id,
    scope: 'project',
    state: states.find(([, holds]) => holds)?.[0] ?? 'healthy',
    version,
    path,
    location: firstUse ? locationOf(firstUse) : { file: path, line: 1, column: 1 },
    events: firstUse ? uses.map(({ hook }) => eventOf(hook)) : component.triggers.map(({ event }) => event),
    remarks: off ? [off] : gaps.length > 0 ? gaps : faults,
    component: {
      definition: component,
      shippedVersion: template.version,
      hasFile: file !== undefined,
      canUpdate: !inspection.isNewer && (inspection.isOutdated || !file || gaps.length > 0),
      isEdited,
      isUnwired: isUnwired && locked !== undefined && !inspection.isNewer,
    },
  };
}

function wiredOf(context: Context, lock: Lock, component: Component, { inventory }: Verdicts): Wired {
  const perHost = Object.values(HOSTS)
    .filter(({ id }) => id in lock.hosts)
    .map((host) => {
      const path = join(context.project, host.wiring.settingsFile);
      const settings = inventory.files.find(
        (file): file is SettingsFile => file.kind === 'settings' && file.source.path === path,
      );
      const entries = entriesOf(context, host, settings?.root, component);
      const installed = lock.components[component.id]?.wiring?.[host.id];
      const expected = installed ? Object.keys(installed) : component.triggers.map(({ event }) => event);
      // In a file that does not parse, an entry may only seem to be gone.
      const missing =
        settings?.problem && entries.length > 0
          ? []
          : expected.filter((event) => !entries.some((entry) => entry.event === event));
      return { entries, missing, isEdited: entries.some((entry) => isEntryEdited(entry, installed)) };
    });
  return {
    missingEvents: perHost.flatMap(({ missing }) => missing),
    hasEntries: perHost.some(({ entries }) => entries.length > 0),
    isEdited: perHost.some(({ isEdited }) => isEdited),
  };
}

function gapsOf(
  { path }: Component,
  { file, locked }: Inspection,
  missingEvents: readonly string[],
): Remark[] {
  const gap = (message: string): Remark[] => [{ severity: 'error', message }];
  if (!locked)
    return gap(
      file
        ? `A file that Tackle did not install is at ${path}.`
        : 'This release adds it. An update installs it.',
    );
  if (!file) return gap(`${path} is gone. An update restores it.`);
  return missingEvents.length > 0
    ? gap(`The settings no longer run it on ${missingEvents.join(', ')}. An update restores that.`)
    : [];
}

/** No hook runs the launcher, so no rule has read it. */
function scriptFaults({ kind }: Component, { file }: Inspection): Remark[] {
  const error = kind === 'script' && file && commonJsSyntaxError(file.text);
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
