// The settings that switch a hook, skill or agent off. A host only describes them: they are read here.
import { asList, isFields, type Fields } from '../platform/unknown';
import type { ConfigSource, HostSetup, ItemRef } from './host';

/** A settings file, with what the host takes from it. */
export type LoadedSettings = ConfigSource & {
  readonly values: Fields;
};

/** A value under a key, or an item of a list. */
export interface Setting {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Set where `path` leads to a list: whether this item of it is the setting. */
  readonly isItem?: (item: unknown) => boolean;
}

export interface OffSwitch extends Setting {
  /** The files in which the host reads it, from the strongest to the weakest. */
  readonly files: readonly LoadedSettings[];
  /** Where it is written. Unset for a hook's, which may hit other hooks, and which Tackle only takes out. */
  readonly into?: LoadedSettings;
  /** Set where other values than `value` switch it off as well. */
  readonly isOff?: (value: unknown) => boolean;
  /** Set where it switches off more than the item, such as all hooks. Tackle leaves those alone. */
  readonly isBroad?: true;
  /** Set where the model is still told of the skill, and is refused when it asks for it. */
  readonly staysListed?: true;
}

/** The file and the setting that switch this off, if any do. */
export function switchedOffBy(
  setup: HostSetup | undefined,
  item: ItemRef,
): { path: string; key: string; staysListed?: true } | undefined {
  for (const each of setup?.switchesFor?.(item) ?? []) {
    const [file] = filesThatSet(each);
    if (file) return { path: file.path, key: each.path.join('.'), staysListed: each.staysListed };
  }
  return undefined;
}

/** The switch for this item alone, if the host has one. */
export function ownSwitch(setup: HostSetup | undefined, item: ItemRef): OffSwitch | undefined {
  return setup?.switchesFor?.(item).find(({ isBroad }) => !isBroad);
}

/** The files in which a switch takes effect. Lists add up, while a key counts until a stronger file says otherwise. */
export function filesThatSet({
  files,
  path,
  value,
  isItem,
  isOff = (set) => set === value,
}: OffSwitch): LoadedSettings[] {
  if (isItem) return files.filter((file) => asList(valueIn(file, path)).some(isItem));
  const withKey = files.filter((file) => valueIn(file, path) !== undefined);
  const overruling = withKey.findIndex((file) => !isOff(valueIn(file, path)));
  return overruling < 0 ? withKey : withKey.slice(0, overruling);
}

export function valueIn({ values }: LoadedSettings, path: readonly string[]): unknown {
  let value: unknown = values;
  for (const key of path) {
    // A skill may be named `constructor`.
    if (!isFields(value) || !Object.hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}
