import { isOnlyOthersHost, isSetUp } from '../../analysis/inventory/activation';
import { itemsIn, type HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import { HOSTS, lackOf } from '../../hosts';
import type { Host } from '../../hosts/host';
import { messageOf } from '../../platform/errors';
import { listSessions } from '../../sessions/activity/log-files';
import { GIT_HOOK } from '../../setup/components/catalogue';
import type { SetupContext } from '../../setup/components/context';
import { hostsFound } from '../../setup/components/install';
import { readLock, type Lock } from '../../setup/components/lock';
import { PLUGIN } from '../../setup/plugin/files';
import { healthOf } from '../rows/health';
import { failed, passed, type Check } from './check';
import { nodeCheck, policyCheck, programCheck, runtimeCheck } from './machine';
import { probeCheck } from './probe';
import { HostChecks } from './project';

/** Checks each link from a host to Tackle's log. It runs the project's copies of Tackle's hooks, and writes nothing. */
export async function diagnose(context: SetupContext): Promise<Check[]> {
  const inventory = scan(context);
  const [lock, install] = installCheck(context, inventory);
  const perHost = Object.values(HOSTS).map(async (host) =>
    [
      ...(await hostChecks(context, host, lock, inventory)),
      ...(isSetUp(host, inventory) ? policyCheck(inventory, host) : []),
    ].map((check) => ({
      ...check,
      name: `${host.id} ${check.name}`,
    })),
  );
  return [install, runtimeCheck(context), ...gitHookCheck(context), ...(await Promise.all(perHost)).flat()];
}

async function hostChecks(
  context: SetupContext,
  host: Host,
  lock: Lock | undefined,
  inventory: Inventory,
): Promise<Check[]> {
  const checks = lock?.hosts[host.id] && new HostChecks(context, host, lock, inventory);
  const inPlugin = pluginHooks(inventory)
    .filter(({ file }) => file.host === host)
    .map((item) => ({ item, name: 'the plugin', fix: 'install the plugin again' }));
  if (!checks && inPlugin.length === 0) {
    const advice = `Not chosen. To add it, run \`tackle install --host ${host.id}\`.`;
    return hostsFound(context).includes(host) ? [passed('wiring', advice)] : [];
  }
  if (isOnlyOthersHost(host, inventory))
    return [passed('wiring', `Not checked, as ${host.title} is not on this machine.`)];
  const setup = checks ? [checks.wiring(), checks.trust(), checks.skills()] : [];
  return [
    await programCheck(context, host),
    ...(host.simulator
      ? [
          await nodeCheck(inventory, host),
          ...setup,
          await (checks ? checks.probe() : probeCheck(inventory, inPlugin)),
        ]
      : [...setup, passed('probe', `Not checked. ${lackOf(host, 'simulator')}`)]),
    lastRunCheck(context, host),
  ];
}

function installCheck(context: SetupContext, inventory: Inventory): [Lock | undefined, Check] {
  try {
    const lock = readLock(context);
    if (lock)
      return [
        lock,
        passed(
          'install',
          `${lock.packs.join(', ')}, for ${Object.keys(lock.hosts).join(', ')}, when started in ${context.project}.`,
        ),
      ];
    return pluginHooks(inventory).length > 0
      ? [lock, passed('install', 'The plugin serves this project.')]
      : [lock, failed('install', `Tackle is not installed in ${context.project}.`, 'Run `tackle install`.')];
  } catch (error) {
    return [undefined, failed('install', messageOf(error), '')];
  }
}

function pluginHooks(inventory: Inventory): HookItem[] {
  return inventory.files
    .filter(({ kind, place }) => kind === 'settings' && place.plugin?.name === PLUGIN)
    .flatMap(itemsIn)
    .filter((item) => item.hook !== undefined);
}

/** The script is not probed: it would stage a file, and run the project's linter. */
function gitHookCheck(context: SetupContext): Check[] {
  const row = healthOf(context).rows.find(({ id }) => id === GIT_HOOK.id);
  if (!row || row.state === 'disabled') return [];
  const [fault] = row.remarks;
  return [
    fault ? failed('git hook', fault.message, '') : passed('git hook', 'Git runs it before each commit.'),
  ];
}

function lastRunCheck({ project }: SetupContext, host: Host): Check {
  const latest = listSessions(project).find((session) => session.host === host.id);
  return passed(
    'last run',
    latest
      ? `A hook last recorded an event at ${new Date(latest.lastActiveMs).toLocaleString()}.`
      : 'No record. The activity pack keeps one from the next session on.',
  );
}
