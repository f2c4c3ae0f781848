import { homedir, userInfo } from 'node:os';
import { attempt } from './errors';

export type Variables = Readonly<Record<string, string | undefined>>;

/** What Tackle knows of the machine. It is passed in, so that a test can describe another. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly variables: Variables;
  /** The folder that stands for `/` where a machine's own configuration is read. */
  readonly systemRoot?: string;
  /** The shell of the user's account, which need not be `$SHELL`. */
  loginShell?(): string | undefined;
}

export function currentEnvironment(): Environment {
  return {
    platform: process.platform,
    home: homedir(),
    variables: process.env,
    loginShell: () => attempt(() => userInfo().shell) ?? undefined,
  };
}
