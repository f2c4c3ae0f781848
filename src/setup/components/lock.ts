import { join } from 'node:path';
import valid from 'semver/functions/valid.js';
import * as z from 'zod/mini';
import { plainValue, treeAt } from '../../formats/tree';
import { Refusal } from '../../platform/errors';
import { LOCK_FILE } from '../../platform/layout';
import { locate } from '../../platform/text';
import { asFields, asList, asNumber } from '../../platform/unknown';
import type { SetupContext } from './context';
import { digestOf } from './merge';
import { parseOrRefuse, readOrRefuse } from './strict-read';

const FORMAT_VERSION = 2;

const fields = z.record(z.string(), z.unknown());
const stamp = z.string().check(z.refine((version) => valid(version) !== null));
const blank = z.string().check(z.regex(/^[ \t\r\n]*$/));

// Loose objects carry along whatever a teammate's later release has added.
const lockedComponent = z.looseObject({
  version: stamp,
  /** Of the template as it was installed, which is the base of the next merge. */
  digest: z.optional(z.string()),
  /** The stamp whose handlers were wired. It differs from `version` while the file has a conflict or the hook is off. */
  wiring: z.optional(stamp),
  /** While a skill is switched off, the user's own setting for it, if they had one. */
  switchWas: z.optional(z.string()),
  /** Set while a hook is switched off, to those of its entries that the user had edited. */
  disabled: z.optional(z.array(z.object({ host: z.string(), event: z.string(), group: fields }))),
});

/** What Tackle found empty in a settings file and filled, so that it can leave the file as it was. */
const foundEmpty = z.looseObject({
  /** The text of a blank file, or null if there was no file. */
  file: z.optional(z.nullable(blank)),
  /** The space inside each empty object or array, by its path. */
  containers: z.record(z.string(), blank),
});

const lock = z.looseObject({
  formatVersion: z.literal(FORMAT_VERSION),
  /** Set for an install that is one user's own, and which git ignores. */
  local: z.optional(z.boolean()),
  packs: z.array(z.string()),
  hosts: z.record(z.string(), foundEmpty),
  components: z.record(z.string(), lockedComponent),
});

export type Lock = z.infer<typeof lock>;
export type LockedComponent = z.infer<typeof lockedComponent>;
export type FoundEmpty = z.infer<typeof foundEmpty>;

export function emptyLock(): Lock {
  return { formatVersion: FORMAT_VERSION, packs: [], hosts: {}, components: {} };
}

/** A copy that the caller may change. Nothing, where Tackle is not installed. */
export function readLock(context: SetupContext): Lock | undefined {
  const file = readOrRefuse(context, join(context.project, LOCK_FILE));
  if (!file) return undefined;
  const root = parseOrRefuse(context, file);
  const value = plainValue(root);
  if ((asNumber(asFields(value).formatVersion) ?? 0) > FORMAT_VERSION) {
    throw new Refusal(
      `${LOCK_FILE} is from a later release of Tackle. Update Tackle first.`,
      locate(file, 0),
    );
  }
  const result = lock.safeParse(migrated(value));
  if (result.success) return result.data;
  const path = (result.error.issues[0]?.path ?? []).filter((step) => typeof step !== 'symbol');
  const location = locate(file, treeAt(root, ...path)?.start ?? 0);
  const fault = path.length > 0 ? `"${path.join('.')}" is missing or wrong` : 'this is no lock';
  throw new Refusal(
    `${LOCK_FILE}, line ${location.line}: ${fault}. Restore the file from git, or delete it and install again.`,
    location,
  );
}

/** A line for each host and component, so that a review sees at a glance what an update has changed. */
export function lockText({ formatVersion, local, packs, ...rest }: Lock): string {
  const oneLine = (value: unknown): string =>
    JSON.stringify(value, null, 1)
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/\n */g, ' ');
  const table = (members: object, indent: string, write: (value: unknown, key: string) => string): string => {
    const lines = Object.entries(members)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `\n${indent}  ${JSON.stringify(key)}: ${write(value, key)}`);
    return `{${lines.join(',')}\n${indent}}`;
  };
  const top = (value: unknown, key: string): string =>
    key === 'hosts' || key === 'components' ? table(asFields(value), '  ', oneLine) : oneLine(value);
  return `${table({ formatVersion, local, packs, ...rest }, '', top)}\n`;
}

/** Format 1 held each template's lines and handlers, which the package's history now has. */
function migrated(value: unknown): unknown {
  const old = asFields(value);
  if (old.formatVersion !== 1) return value;
  const components = Object.entries(asFields(old.components)).map(([id, component]) => {
    const { version, base, wiring, ...rest } = asFields(component);
    const digest = base && digestOf(asList(base).join('\n'));
    return [id, { version, digest, wiring: wiring && version, ...rest }] as const;
  });
  return { ...old, formatVersion: FORMAT_VERSION, components: Object.fromEntries(components) };
}
