import { join } from 'node:path';
import valid from 'semver/functions/valid.js';
import * as z from 'zod/mini';
import { Refusal } from '../base/errors';
import { LOCK_FILE } from '../base/layout';
import { locate } from '../base/text';
import { plainValue, treeAt } from '../base/tree';
import { asFields, asNumber } from '../base/unknown';
import type { Context } from './context';
import { parseOrRefuse, readOrRefuse } from './strict-read';

const FORMAT_VERSION = 1;

const fields = z.record(z.string(), z.unknown());
const blank = z.string().check(z.regex(/^[ \t\r\n]*$/));

// Loose objects carry along whatever a teammate's later release has added.
const lockedComponent = z.looseObject({
  version: z.string().check(z.refine((version) => valid(version) !== null)),
  /** The lines of the template as it was installed: the base of the next merge. */
  base: z.optional(z.array(z.string())),
  /** The handlers as they were installed, by host and event. */
  wiring: z.optional(z.record(z.string(), z.record(z.string(), fields))),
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
export function readLock(context: Context): Lock | undefined {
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
  const result = lock.safeParse(value);
  if (result.success) return result.data;
  const path = (result.error.issues[0]?.path ?? []).filter((step) => typeof step !== 'symbol');
  const location = locate(file, treeAt(root, ...path)?.start ?? 0);
  const fault = path.length > 0 ? `"${path.join('.')}" is missing or wrong` : 'this is no lock';
  throw new Refusal(
    `${LOCK_FILE}, line ${location.line}: ${fault}. Restore the file from git, or delete it and install again.`,
    location,
  );
}
