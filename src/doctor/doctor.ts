import { messageOf } from '../base/errors';
import type { Context } from '../components/context';
import { hostsFound } from '../components/install';
import { readLock, type Lock } from '../components/lock';
import { Verdicts } from '../health/verdicts';
import { HOSTS } from '../hosts';
import { scan } from '../inventory/scan';
import { failed, passed, type Check } from './check';
import { nodeCheck, programCheck, runtimeCheck } from './machine';
import { HostExam } from './project';

/** Checks each link from a host to Tackle's log. It runs the project's copies of Tackle's hooks, and writes nothing. */
export async function diagnose(context: Context): Promise<Check[]> {
  const [lock, install] = installCheck(context);
  const verdicts = new Verdicts(scan(context));
  const found = hostsFound(context);
  const perHost = Object.values(HOSTS).map(async (host): Promise<Check[]> => {
    const exam = lock?.hosts[host.id] && new HostExam(context, host, lock, verdicts);
    const checks = exam
      ? [
          await programCheck(context, host),
          await nodeCheck(verdicts.inventory, host),
          exam.wiring(),
          exam.trust(),
          exam.skills(),
          await exam.probe(),
          exam.lastRun(),
        ]
      : found.includes(host)
        ? [passed('wiring', `Not chosen. To add it, run \`tackle install --host ${host.id}\`.`)]
        : [];
    return checks.map((check) => ({ ...check, name: `${host.id} ${check.name}` }));
  });
  return [install, runtimeCheck(context), ...(await Promise.all(perHost)).flat()];
}

function installCheck(context: Context): [Lock | undefined, Check] {
  try {
    const lock = readLock(context);
    return lock
      ? [lock, passed('install', `${lock.packs.join(', ')}, for ${Object.keys(lock.hosts).join(', ')}.`)]
      : [lock, failed('install', `Tackle is not installed in ${context.project}.`, 'Run `tackle install`.')];
  } catch (error) {
    return [undefined, failed('install', messageOf(error), '')];
  }
}
