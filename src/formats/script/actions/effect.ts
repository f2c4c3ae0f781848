/** Something that a script may do outside its own process. Its texts may have holes. */
export type Effect =
  /** `folder` is where it starts. */
  | { readonly kind: 'starts'; readonly words: readonly string[]; readonly folder: string }
  | Request
  /** `path` is absolute, or starts with a hole. */
  | { readonly kind: 'reads' | 'writes' | 'deletes'; readonly path: string }
  /** It changes the system through a program, or asks one for secrets. `what` is a noun. */
  | { readonly kind: 'changes' | 'unlocks'; readonly what: string }
  | { readonly kind: 'runs-download'; readonly address: string; readonly by: string; readonly isSaved?: true }
  | { readonly kind: 'runs-package'; readonly name: string; readonly by: string }
  /** `code` is made while it runs, and a `program` is named only then. */
  | { readonly kind: 'runs-unknown'; readonly what: 'code' | 'program' | 'language' };

export interface Request {
  readonly kind: 'contacts';
  /** A URL or a host's name. */
  readonly address: string;
  /** The program or function. */
  readonly by: string;
  /** Stands for the address where the program chooses it, as in "a package registry". */
  readonly service?: string;
  /** The variable that holds the address. */
  readonly variable?: string;
  /** Set where it has a body: the fields of the input that go into it, with `''` for all of it. */
  readonly sends?: readonly string[];
}
