import { perContent, type Disk } from '../platform/disk';
import { parseJson } from '../formats/json';
import type { TextFile } from '../platform/text-file';
import { parseToml } from '../formats/toml';
import { plainValue, type Parsed } from '../formats/tree';
import { asFields, type Fields } from '../platform/unknown';
import type { ObjectShape } from './hook-facts';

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
  /** What a malformed entry costs here, in place of the host's `malformedCosts`. */
  readonly malformedCosts?: 'file';
  /** What the file must look like, in place of the host's `settings`. */
  readonly shape?: ObjectShape;
}

const PARSERS = {
  json: perContent(({ text }) => parseJson(text)),
  jsonc: perContent(({ text }) => parseJson(text, { allowsComments: true })),
  toml: perContent(({ text }) => parseToml(text)),
};

export function parseSettings(file: TextFile, syntax: SettingsFormat['syntax'] = 'json'): Parsed {
  return PARSERS[syntax](file);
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
