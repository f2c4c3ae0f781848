import type { Location } from './text';

/** Something that Tackle will not do, in words for the user. Any other error is a fault. */
export class Refusal extends Error {
  /** Each bundle has its own copy of the class, so across bundles only the name tells. */
  override readonly name = 'Refusal';

  constructor(
    message: string,
    readonly location?: Location,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `action`, or nothing if it throws: for where failure is an ordinary answer. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
