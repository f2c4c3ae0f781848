export interface HookFacts {
  /** The host's version that these facts were observed on. */
  readonly version: string;
}
