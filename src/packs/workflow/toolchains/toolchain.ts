import type { Environment } from '../../../platform/environment';
import { quoted } from '../command';

export interface Toolchain {
  readonly test?: string;
  readonly lint?: string;
  /** The command for only some test files, which match `files`. Without one, all tests run. */
  readonly only?: { readonly files: RegExp; readonly line: (files: readonly string[]) => string };
}

/** A file's text, or an empty one. */
export type Read = (name: string) => string;

export const quotedPaths = (files: readonly string[], environment: Environment): string =>
  files.map((file) => quoted(file, environment)).join(' ');
