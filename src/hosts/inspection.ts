import { asFields, asText } from '../platform/unknown';
import type { ProjectContext } from './host';

/** Where a host's files give something the power to act, and where its plugins come from. */
export interface Inspection {
  /** From a plugin's root. Any of them marks a plugin. */
  readonly manifests: readonly string[];
  /** The settings of a plugin that need no mention in its manifest. A `*` stands for any file's name. */
  readonly pluginFiles: readonly string[];
  /** The settings of a project or a user, from the folder that holds the host's own. */
  readonly projectFiles: readonly string[];
  /** What counts in those files, and in the keys of a skill or agent. */
  readonly powers: readonly Power[];
  /** The record of the plugin that is installed in `root`. */
  installOf(context: ProjectContext, root: string): Install | undefined;
}

export interface Power {
  /** The keys that lead to it. A `*` stands for any key or item. */
  readonly path: readonly string[];
  /**
   * `servers` is a table of programs or addresses, `rules` lists what needs no approval, and a `mode` is one of `values`.
   * A `command` runs unasked, and requests go to an `address`.
   */
  readonly kind: 'servers' | 'rules' | 'mode' | 'command' | 'address';
  /** For servers, what one is called. For the others, what follows from it. */
  readonly words: string;
  readonly values?: readonly unknown[];
  /** Set where it counts only in the files whose names match. */
  readonly files?: RegExp;
}

export interface Install {
  /** The same for every version. */
  readonly id: string;
  /** A repository, address or folder. */
  readonly source: string;
  /** When the host wrote its files. Unset where it runs them from where their author keeps them. */
  readonly copiedMs?: number;
}

export const MCP_SERVERS: Power = { path: ['mcpServers'], kind: 'servers', words: 'MCP server' };

/** A source that is written as a text, or as a table with one of the usual keys. */
export function sourceIn(written: unknown): string | undefined {
  const { repo, url, path, package: name } = asFields(written);
  return [written, repo, url, path, name].map(asText).find(Boolean);
}

export function timeIn(written: unknown): number | undefined {
  return Date.parse(asText(written) ?? '') || undefined;
}
