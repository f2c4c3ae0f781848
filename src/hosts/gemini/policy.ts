// What an administrator has set for the machine.
import { dirname, join } from 'node:path';
import { ancestors } from '../../platform/paths';
import type { ProjectContext } from '../host';
import { systemFolder } from '../system';

const WRITABLE_BY_OTHERS = 0o022;

/** The file that overrules all other settings, and the one that all others overrule. */
export function policyFiles(context: ProjectContext): Record<'overrides' | 'defaults', string[]> {
  const { variables } = context.environment;
  const folder = systemFolder(context.environment, {
    linux: '/etc/gemini-cli',
    darwin: '/Library/Application Support/GeminiCli',
    win32: 'C:\\ProgramData\\gemini-cli',
  });
  if (!folder) return { overrides: [], defaults: [] };
  const overrides = variables.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json');
  const defaults =
    variables.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(overrides), 'system-defaults.json');
  const heeded = (path: string): string[] => (isProtected(path, context) ? [path] : []);
  return { overrides: heeded(overrides), defaults: heeded(defaults) };
}

/** The host passes over a file that anyone but root could have changed. */
function isProtected(path: string, { environment, disk }: ProjectContext): boolean {
  if (environment.platform === 'win32' || !disk.stat(path)) return true;
  const { systemRoot } = environment;
  const chain = ancestors(path);
  return chain
    .slice(0, systemRoot && chain.includes(systemRoot) ? chain.indexOf(systemRoot) : undefined)
    .map((each) => disk.stat(each))
    .every((stats) => stats?.uid === 0 && (stats.mode & WRITABLE_BY_OTHERS) === 0);
}
