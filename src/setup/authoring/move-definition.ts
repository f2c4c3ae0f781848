import { basename, dirname, join, relative, resolve } from 'node:path';
import { stepToApprove, switchOf } from '../../analysis/inventory/activation';
import { agentOf, skillsUsing } from '../../analysis/inventory/definitions';
import { isFork } from '../../analysis/inventory/fields';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import { readingsOf } from '../../analysis/inventory/readers';
import { nounFor } from '../../analysis/rules/definitions/definition-rule';
import { shown } from '../../analysis/rules/shown';
import type { ConfigSource } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { isInside, projectRelative } from '../../platform/paths';
import { locate } from '../../platform/text';
import type { Authored } from './create';
import { carrySwitches, refuseIfMoveEnables } from './move-switches';
import { isOccupied, skillFolderOf } from './places';
import { refuseStrayPaths, scopeDependenciesOf } from './scope-dependencies';

const MAX_DEPTH = 10;
const UPWARD_PATH = /(?<![\w./])(\.\.\/)+[\w./-]*\w/g;

/** Moves a skill's folder, or the one file of a command or an agent. */
export function moveDefinition(inventory: Inventory, file: Definition, target: ConfigSource): Authored {
  const { source, place, name } = file;
  const path = skillFolderOf(file) ?? source.path;
  const inTarget = (each: string): string => join(target.path, relative(place.path, each));
  const readings = readingsOf(file, inventory);
  const namesake = inventory.files.find(
    (other) =>
      readings.some(({ host }) => host === other.host) &&
      other.kind === file.kind &&
      other.name === name &&
      other.place.scope === target.scope,
  );
  if (namesake || isOccupied(inventory, inTarget(path)))
    throw new Refusal(
      `${shown(namesake?.source.path ?? inTarget(path), inventory)} is in the way. Rename or remove it first.`,
    );

  const contents = pathsBelow(inventory, path);
  for (const each of contents) refuseLinkOut(inventory, path, each);
  for (const each of contents) refuseHardcodedFolder(inventory, file, path, each);
  refusePathsOut(inventory, file, path);
  refuseScopeDependencies(inventory, file, path, target);
  refuseSplittingSkillFromAgent(inventory, file, target);
  if (!switchOf({ file }, inventory))
    for (const hook of file.hooks) refuseIfMoveEnables(inventory, { file, hook }, target.scope);
  const moved = (each: Definition): Definition => ({
    ...each,
    place: target,
    source: { ...source, path: inTarget(source.path) },
  });
  const switches = readings.flatMap((each) => carrySwitches(inventory, each, moved(each)));
  return {
    title: `Move the ${nounFor(file)} ${name} to the ${target.scope} scope${switches.length > 0 ? ', with the settings that hold it back' : ''}`,
    changes: [...switches, { kind: 'move', path, to: inTarget(path) }],
    open: inTarget(source.path),
    nextStep: stepToApprove({ file: moved(file) }, inventory),
  };
}

/** `path` and all that is in it, links not followed. */
function pathsBelow(inventory: Inventory, path: string, depth = 0): string[] {
  const names = depth === MAX_DEPTH || isLink(inventory, path) ? [] : inventory.disk.list(path);
  const own = names.filter((name) => !['node_modules', '.git', '.venv'].includes(name));
  return [path, ...own.flatMap((name) => pathsBelow(inventory, join(path, name), depth + 1))];
}

function isLink({ disk }: Inventory, path: string): boolean {
  return disk.realPath(path) !== join(disk.realPath(dirname(path)), basename(path));
}

function refuseLinkOut(inventory: Inventory, moved: string, path: string): void {
  const { disk } = inventory;
  if (isLink(inventory, path) && (path === moved || !isInside(disk.realPath(moved), disk.realPath(path))))
    throw new Refusal(`${shown(path, inventory)} is a link, which might lead nowhere after the move.`);
}

/** A skill that spells out its own folder would go on looking there. */
function refuseHardcodedFolder(
  inventory: Inventory,
  { host, place }: Definition,
  moved: string,
  path: string,
): void {
  const source = inventory.disk.readText(path);
  const offset = source?.text.indexOf(`${projectRelative(dirname(dirname(place.path)), moved)}/`) ?? -1;
  if (!source || offset < 0) return;
  const location = locate(source, offset);
  const [inText, inHook] = [host.authoring?.skillFolderVariable, host.hookFacts.variables.root];
  const advice =
    inText && inHook
      ? `Start that path from ${inText}, or in a hook from \${${inHook}}.`
      : "Make that path relative to the skill's folder.";
  throw new Refusal(
    `Line ${location.line} of ${shown(path, inventory)} spells out where the skill is now. ${advice}`,
    location,
  );
}

function refusePathsOut({ disk }: Inventory, { source }: Definition, moved: string): void {
  for (const { 0: written, index } of source.text.matchAll(UPWARD_PATH)) {
    const path = resolve(dirname(source.path), written);
    if (disk.isFile(path) && !isInside(moved, path))
      throw new Refusal(`It refers to ${written}, which would stay behind.`, locate(source, index));
  }
}

function refuseScopeDependencies(
  inventory: Inventory,
  file: Definition,
  moved: string,
  { scope }: ConfigSource,
): void {
  for (const hook of file.hooks) {
    const dependency = scopeDependenciesOf(inventory, hook, scope).find(
      ({ path }) => !path || !isInside(moved, path),
    );
    if (dependency)
      throw new Refusal(dependency.reason, locate(file.source, dependency.word.source.span.start));
    refuseStrayPaths(inventory, { file, hook }, hook.handler, scope);
  }
}

/** A skill of the user's runs in every project, so its agent must be in every project too. */
function refuseSplittingSkillFromAgent(
  inventory: Inventory,
  file: Definition,
  { scope }: ConfigSource,
): void {
  const agent = scope === 'user' && isFork(file) ? agentOf(file, inventory) : undefined;
  if (agent?.place.scope === 'project')
    throw new Refusal(
      `It runs in the agent ${agent.name}, which other projects do not have. Move the agent first.`,
    );
  const skill =
    scope === 'project' && skillsUsing(file, inventory).find(({ place }) => place.scope === 'user');
  if (skill)
    throw new Refusal(`Your skill ${skill.name} runs in this agent in every project. Move the skill first.`);
}
