// What a command has not looked at, so that "nothing found" is never taken for more than it is.
import { grouped } from '../../../platform/grouped';
import { clip, oneLine } from '../../../platform/text';

const MAX_LISTED = 100;
const MAX_PATH_LENGTH = 80;

/** Those that people least expect come first. */
const REASONS = {
  'too-large': 'too large',
  unreadable: 'unreadable',
  missing: 'tracked, but not on disk',
  vendored: 'in a vendor folder',
  submodule: 'a repository of its own',
  generated: 'generated or minified',
  installed: "installed, or a tool's own",
  link: 'a link',
  secrets: 'a file of secrets',
  binary: 'binary',
  'lock-file': 'a lock file',
  'host-settings': "a host's settings",
};

export type Reason = keyof typeof REASONS;

export interface Omission {
  readonly path: string;
  readonly reason: Reason;
}

export interface LeftOut {
  readonly reason: Reason;
  readonly count: number;
  /** The first of them. */
  readonly files: readonly string[];
}

export function byReason(omissions: readonly Omission[]): LeftOut[] {
  const groups = grouped(omissions, ({ reason }) => [reason]);
  return (Object.keys(REASONS) as Reason[]).flatMap((reason) => {
    const files = groups.get(reason)?.map(({ path }) => path) ?? [];
    return files.length > 0 ? { reason, count: files.length, files: files.sort().slice(0, MAX_LISTED) } : [];
  });
}

/** One line, or none if nothing was left out. */
export function formatLeftOut(leftOut: readonly LeftOut[], lead = 'Left out'): string[] {
  const parts = leftOut.map(({ reason, count, files: [first = ''] }) => {
    const more = count > 1 ? ` and ${count - 1} more` : '';
    return `${clip(oneLine(first), MAX_PATH_LENGTH)}${more} (${REASONS[reason]})`;
  });
  return parts.length > 0 ? [`${lead}: ${parts.join('; ')}.`] : [];
}
