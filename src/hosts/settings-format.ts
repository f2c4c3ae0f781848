import { isUtf8 } from 'node:buffer';
import { parseJson } from '../formats/json';
import { parseToml } from '../formats/toml';
import { plainValue, type Parsed, type TreePath } from '../formats/tree';
import { perContent, type Disk } from '../platform/disk';
import type { TextFile } from '../platform/text-file';
import { asFields, type Fields } from '../platform/unknown';
import type { ObjectShape, Shape } from './hook-facts';
import type { ConfigSource, ProjectContext } from './host';

/** How a host reads one kind of file with a `hooks` table. */
export interface SettingsFormat {
  readonly syntax: keyof typeof PARSERS;
  /** `utf-8` lets a stray byte pass. `marked` may be anything that a byte order mark names. */
  readonly encoding: 'strict-utf-8' | 'utf-8' | 'marked';
  readonly rejectsBom?: true;
  /** Whether a file with nothing in it is a fault. */
  readonly rejectsEmpty?: true;
  /** Whether a key that the host knows may stand only once in its object. */
  readonly uniqueKeys?: true;
  /** Whether a fault for which another host would drop the file keeps this one from starting. */
  readonly isVital?: true;
  /** Whether a plugin stands or falls with it. */
  readonly isManifest?: true;
  /** What a malformed entry costs here, in place of the host's `malformedCosts`. */
  readonly malformedCosts?: 'file';
  /** What the file must look like, in place of the host's `settings`. */
  readonly shape?: ObjectShape;
  /** Whether a plugin loses all its hooks if one such file holds a guard and does not load. */
  readonly loadsWithSiblings?: true;
  /** What the file is for, where that is not hooks. */
  readonly holds?: string;
  /** The host's own checks of the file's values, by the rule that reports them. */
  readonly checks?: Partial<Record<CheckId, (values: Fields, context: CheckContext) => Iterable<ValueFault>>>;
  /** Set where the file may name a mod. */
  readonly mods?: ModFacts;
}

export type CheckId =
  'mcp-server' | 'permission-rule' | 'plugin-manifest' | 'plugin-marketplace' | 'settings-ignored';

export interface CheckContext extends ProjectContext {
  readonly place: ConfigSource;
  /** All that the host reads here. */
  readonly places: readonly ConfigSource[];
}

export interface ValueFault {
  readonly path: TreePath;
  readonly severity: 'error' | 'warning';
  readonly stops?: true;
  readonly message: string;
  /** Makes it a fault only where the value lacks this shape. The message is then a clause, and gets the reason. */
  readonly shape?: Shape;
  /** The string that should probably stand there. */
  readonly meant?: string;
}

export interface ModFacts {
  /** The key that lists the modules, and what it must hold. */
  readonly key: string;
  readonly shape: Shape;
  /** What a module and the files that it imports may end in. */
  readonly endings: readonly string[];
  /** The one package that it may import. */
  readonly library: string;
  /** The host's own events, as `noun.verb`. Other nouns are those of other mods. */
  readonly events: readonly string[];
  /** A mod's name for a tool call. */
  readonly toolEvent: string;
  /** What other hooks call the moment that a mod knows by this name. */
  hookEvent(name: string): string;
}

const PARSERS = {
  json: perContent(({ text }) => parseJson(text)),
  jsonc: perContent(({ text }) => parseJson(text, { allowsComments: true })),
  toml: perContent(({ text }) => parseToml(text)),
};

export function parseSettings(file: TextFile, syntax: SettingsFormat['syntax'] = 'json'): Parsed {
  return PARSERS[syntax](file);
}

/** Tackle reads a file in any encoding, so its values do not show that a host would reject it. */
export function isPlainUtf8(disk: Disk, path: string): boolean {
  const file = disk.readText(path);
  return file !== undefined && !file.bom && isUtf8(file.bytes);
}

const values = new WeakMap<Parsed, Fields>();

/** What a host takes from a file: nothing at all, if it does not parse. */
export function readSettings(disk: Disk, path: string, syntax: SettingsFormat['syntax']): Fields {
  const file = disk.readText(path);
  const parsed = file && parseSettings(file, syntax);
  if (!parsed || parsed.problem) return {};
  const fields = values.get(parsed) ?? asFields(plainValue(parsed.root));
  values.set(parsed, fields);
  return fields;
}
