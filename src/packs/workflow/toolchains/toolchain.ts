export interface Toolchain {
  readonly test?: string;
  readonly lint?: string;
  /** The command for only some test files, which match `files`. Without one, all tests run. */
  readonly only?: { readonly files: RegExp; readonly command: string; readonly takesFolders?: boolean };
}

/** A file's text, or an empty one. */
export type Read = (name: string) => string;
