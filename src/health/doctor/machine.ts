// The checks of what is on this machine.
import coerce from 'semver/functions/coerce.js';
import type { Inventory } from '../../analysis/inventory/model';
import { settingsErrorsAt } from '../../analysis/status/status';
import type { Host } from '../../hosts/host';
import { nodeOnPath } from '../../platform/editor-node';
import { runtimeFolder } from '../../platform/layout';
import { execute } from '../../platform/processes/execute';
import { findProgram, withUsualPath } from '../../platform/programs';
import type { SetupContext } from '../../setup/components/context';
import { runtimeState, versionIn } from '../../setup/components/runtime';
import { failed, passed, type Check } from './check';
import { probe } from './probe';

const OLDEST_NODE = 20;

export function runtimeCheck(context: SetupContext): Check {
  const [state, folder] = [runtimeState(context), runtimeFolder(context.environment)];
  return state === 'current'
    ? passed('runtime', `${versionIn(context.disk, folder)}, in ${folder}.`)
    : failed(
        'runtime',
        `It is ${state === 'missing' ? state : 'outdated or damaged'} in ${folder}.`,
        'Run `tackle install`.',
      );
}

export async function programCheck(context: SetupContext, host: Host): Promise<Check> {
  const [environment, disk] = [withUsualPath(context.environment), context.disk];
  const fix = `\`npm install --global ${host.program.package}\``;
  const program = findProgram(host.id, environment, disk);
  if (!program) return failed('program', `\`${host.id}\` is not on PATH.`, `To use it here, run ${fix}.`);
  const { home: folder, variables } = environment;
  const reply = await execute({
    program,
    args: ['--version'],
    folder,
    variables,
    stdin: '',
    timeoutMs: 30_000,
  });
  const version = reply.exitCode === 0 ? coerce(reply.stdout) : null;
  if (!version)
    return failed('program', `${program} does not say its version.`, `Install it again with ${fix}.`);
  const tested = host.hookFacts.version;
  const remark = [
    '',
    ` That is newer than ${tested}, from which Tackle has its facts, so it may misjudge new events, tools and settings.`,
    ` Tackle is tested on ${tested}; if hooks do not fire, update it with ${fix}.`,
  ];
  return passed('program', `${version.version}, at ${program}.${remark.at(version.compare(tested)) ?? ''}`);
}

/** Nothing, where no administrator has set the host up. */
export function policyCheck(inventory: Inventory, host: Host): Check[] {
  const setup = inventory.setups.get(host);
  const paths = (setup?.places ?? []).flatMap(({ kind, scope, path }) =>
    kind === 'settings' && scope === 'managed' ? path : [],
  );
  const [broken] = settingsErrorsAt(paths, inventory);
  if (broken)
    return [failed('policy', `${broken.file.source.path}: ${broken.message}`, 'Tell your administrator.')];
  const read = paths.filter((path) => inventory.disk.readText(path));
  const unread = [
    ...inventory.unreadable.flatMap(({ path, problem }) =>
      paths.includes(path) ? `${path}, which ${problem}` : [],
    ),
    ...(setup?.unreadPolicies?.() ?? []),
  ];
  const sentences = [
    ...read.map((path) => `${path} applies.`),
    ...unread.map((what) => `Not checked: ${what}. A policy there may switch off what Tackle calls healthy.`),
  ];
  return sentences.length > 0 ? [passed('policy', sentences.join(' '))] : [];
}

export async function nodeCheck(inventory: Inventory, host: Host): Promise<Check> {
  const reply = await probe(inventory, {
    host,
    event: 'SessionStart',
    handler: { type: 'command', command: 'node --version' },
  });
  const version = reply.exitCode === 0 ? coerce(reply.stdout) : null;
  const whose = nodeOnPath(inventory.environment, inventory.disk) === 'editor' ? ", the editor's own," : '';
  if (version && version.major >= OLDEST_NODE)
    return passed('node', `${version.version}${whose} in the hooks' shell.`);
  return failed(
    'node',
    version ? `The hooks' shell finds Node ${version.version}.` : "The hooks' shell cannot run `node`.",
    `Put Node ${OLDEST_NODE} or later on the PATH that ${host.title} starts with. An alias or a shell function will not do.`,
  );
}
