import { join, sep } from 'node:path';
import { isUserOnly } from '../../../analysis/inventory/activation';
import { SKILL_FILE } from '../../../analysis/inventory/discover';
import { factsOf, fieldsOf, effectiveText, textOf } from '../../../analysis/inventory/fields';
import { skillDescription } from '../../../analysis/inventory/listing';
import type { Definition, Inventory } from '../../../analysis/inventory/model';
import { readingsOf } from '../../../analysis/inventory/readers';
import { shown } from '../../../analysis/rules/shown';
import { plainValue } from '../../../formats/tree';
import { capabilityOf, HOSTS } from '../../../hosts';
import type { Host, ConfigSource } from '../../../hosts/host';
import { markdown } from '../../../hosts/markdown';
import type { TextFeature } from '../../../hosts/porting';
import { asFields, isFields, type Fields } from '../../../platform/unknown';
import { ownPlaces, pathOfNamesake, placeFor, skillFolderOf } from '../places';
import { instructionsOf, keysLeftOut, portableName, renaming, validateCopy, type Copy } from './copy';
import { copyFolder } from './folder';

/** The keys that the Agent Skills standard gives every host. */
const STANDARD_KEYS = ['license', 'compatibility', 'metadata'];

interface Reader {
  readonly host: Host;
  readonly place: ConfigSource;
}

export function copySkill(inventory: Inventory, skill: Definition, host: Host): Copy {
  const readings = readingsOf(skill, inventory);
  const isHidden = readings.some((each) => isUserOnly(each, inventory));
  const { userOnly } = host.definitionFacts;
  const { fields, lost, widened } = carryKeys(skill, host);
  const readers = readersFor(inventory, skill, host, isHidden || widened.length > 0);
  const name = portableName(skill);
  const root = join(readers[0].place.path, name);
  const path = join(root, SKILL_FILE);
  const body = withFolder(inventory, skill, root);
  const description = effectiveText(skill, 'when_to_use') ? undefined : textOf(skill, 'description');
  const hiding = isHidden && userOnly && 'key' in userOnly ? { [userOnly.key]: true } : {};
  const text = markdown(
    { name, description: description ?? skillDescription(skill), ...fields, ...hiding },
    body,
  );
  validateCopy(inventory, { kind: 'skill', name, root, path, text }, readers);

  const policy = isHidden && userOnly && 'file' in userOnly ? userOnly : undefined;
  const folder = copyFolder(inventory, skillFolderOf(skill), root, policy);
  const featuresOf = (each: Host): TextFeature[] =>
    (capabilityOf(each, 'porting').textFeatures ?? []).filter(({ pattern }) => pattern.test(body));
  return {
    title: `Copy the skill ${skill.name} to ${shown(root, inventory)}`,
    changes: [{ kind: 'create', path, text }, ...folder.changes],
    open: path,
    lost: [
      ...renaming(skill, name),
      ...lost,
      ...featuresOf(skill.host).map(
        (feature) => `${host.title} leaves ${feature.name} in the text as it is.`,
      ),
      ...featuresOf(host).flatMap((feature) =>
        feature.runs ? [] : `${host.title} fills in ${feature.name} in the text.`,
      ),
      ...(/(?<![\w./])\.\.\//.test(body) ? ['What it refers to by ../ is not copied.'] : []),
      ...folder.lost,
    ],
    widened: [
      ...(isHidden && !userOnly
        ? [`${host.title} cannot hide a skill from the model, which may start this one by itself.`]
        : []),
      ...widened,
      ...featuresOf(host).flatMap((feature) =>
        feature.runs ? `${host.title} runs the ${feature.name} in the text.` : [],
      ),
    ],
  };
}

/**
 * The skill's text, with the new folder in place of the variable for it. Like the variable's value, the path must hold
 * in any quotes and any language, which `~` and `$HOME` do not. A project's files are shared, so there it is relative.
 */
function withFolder(inventory: Inventory, skill: Definition, root: string): string {
  const [text, variable] = [instructionsOf(skill), skill.host.authoring?.skillFolderVariable];
  if (!variable) return text;
  const short = shown(root, inventory);
  const whole = skill.place.scope === 'user' ? root.replaceAll(sep, '/') : short;
  // A bare word would split at a space in the home folder, and is the one place where a shell expands `~`.
  const isBare = (before: string): boolean => /^[^"']*[ \t`]$|^$/.test(before);
  return text.replace(/.+/g, (line) =>
    line.replaceAll(variable, (_, index: number) =>
      whole.includes(' ') && isBare(line.slice(0, index)) ? short : whole,
    ),
  );
}

/** Notes go along. The old host's own keys do not, nor one that would grant something on the new host. */
function carryKeys(skill: Definition, host: Host): { fields: Fields } & Pick<Copy, 'lost' | 'widened'> {
  const { userOnly } = skill.host.definitionFacts;
  const carried = ['name', 'description', 'when_to_use', userOnly && 'key' in userOnly && userOnly.key];
  const [from, to] = [factsOf(skill).keys, host.definitionFacts.skill.keys];
  const entries = Object.entries(asFields(plainValue(fieldsOf(skill)))).filter(
    ([key]) => !carried.includes(key),
  );
  const goes = ([key, value]: [string, unknown]): boolean =>
    key === 'metadata'
      ? isFields(value)
      : STANDARD_KEYS.includes(key) || !(from.has(key) || to.get(key)?.grants);
  const dropped = entries.filter((entry) => !goes(entry)).map(([key]) => key);
  const restraints = dropped.filter((key) => from.get(key)?.restricts ?? (key === 'agent' && from.has(key)));
  return {
    fields: Object.fromEntries(entries.filter(goes)),
    lost: keysLeftOut(dropped.filter((key) => !restraints.includes(key))),
    widened: restraints.map((key) => `${key} is left out, and no longer holds the skill back.`),
  };
}

/**
 * The hosts that will read the copy, the chosen one first. A folder that it shares with others is best,
 * unless one of them has the skill already, or the skill has limits that the user did not give up for them.
 */
function readersFor(
  inventory: Inventory,
  skill: Definition,
  host: Host,
  isLimited: boolean,
): [Reader, ...Reader[]] {
  const { scope } = skill.place;
  const othersAt = ({ path }: ConfigSource): Reader[] =>
    Object.values(HOSTS)
      .filter((other) => other !== host)
      .flatMap((other) =>
        ownPlaces(inventory, other, 'skills').flatMap((place) =>
          place.path === path ? { host: other, place } : [],
        ),
      );
  const hasIt = ({ host: other }: Reader): boolean =>
    [skill.name, portableName(skill)].some((name) => pathOfNamesake(inventory, other, 'skill', name));
  const place =
    ownPlaces(inventory, host, 'skills').find(
      (each) => each.scope === scope && othersAt(each).every((reader) => !isLimited && !hasIt(reader)),
    ) ?? placeFor(inventory, host, 'skills', scope);
  return [{ host, place }, ...othersAt(place)];
}
