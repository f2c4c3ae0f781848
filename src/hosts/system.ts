import { join } from 'node:path';
import type { Environment } from '../platform/environment';
import { NO_HOME } from './host';

export type SystemFolders = Readonly<Record<'linux' | 'darwin' | 'win32', string>>;

/** Where an administrator configures a host. Nothing, in a check that leaves the user's machine out. */
export function systemFolder(
  { platform, home, systemRoot = '' }: Environment,
  folders: SystemFolders,
): string | undefined {
  if (home === NO_HOME) return undefined;
  return join(systemRoot, platform === 'darwin' || platform === 'win32' ? folders[platform] : folders.linux);
}
