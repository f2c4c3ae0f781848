import { homedir } from 'node:os';

export type Variables = Readonly<Record<string, string | undefined>>;

/** What Tackle knows of the machine. It is passed in, so that a test can describe another. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly variables: Variables;
}

export function currentEnvironment(): Environment {
  return { platform: process.platform, home: homedir(), variables: process.env };
}
