import { resolve } from 'node:path';
import type { Envelope } from '../../../hosts/envelope';
import { PROFILES } from '../../../hosts/generated/profiles';
import { currentEnvironment } from '../../../platform/environment';
import { plainCommands } from './plain-commands';

const TACKLE_READS = ['search', 'pack', 'callers', 'audit'];
const GIT_READS = ['status', 'diff', 'log', 'show', 'blame', 'ls-files', 'rev-parse', 'merge-base', 'grep'];
/** These write a file or start a program. Git also takes the start of a long option for the whole. */
const GIT_DOES_MORE = /^(--(ou|op|ext-|textc|show-sig|help)|-[^-]*O)/;
/** None of these has an option that writes. */
const FILTERS = ['cat', 'head', 'tail', 'wc', 'ls', 'grep', 'cut', 'pwd', 'echo'];

const ALLOWED_COMMANDS = `Tackle's ${TACKLE_READS.join(', ')}, and git's ${GIT_READS.join(', ')}, with no redirection or substitution.`;

/** Why the read-only agent may not make this call. Only what is known to be harmless passes. */
export function objectionToReader({
  payload: { calls, cwd },
  projectPath,
  provider,
}: Envelope): string | undefined {
  const { readOnlyAgent } = PROFILES[provider];
  const tools = readOnlyAgent?.tools ?? [];
  const folders = readOnlyAgent?.launcherFolders(projectPath, currentEnvironment().variables) ?? [];
  const launchers = folders.map((folder) => resolve(folder, 'tackle.cjs'));
  const onlyReads = ([program = '', first = '', ...rest]: readonly string[]): boolean => {
    if (program === 'node')
      return launchers.includes(resolve(cwd, first)) && TACKLE_READS.includes(rest[0] ?? '');
    if (program === 'git') return GIT_READS.includes(first) && !rest.some((word) => GIT_DOES_MORE.test(word));
    return FILTERS.includes(program);
  };
  const isHarmless = calls.every(
    ({ tool, command }) =>
      tools.includes(tool) || (command !== undefined && plainCommands(command)?.every(onlyReads)),
  );
  return isHarmless
    ? undefined
    : `This agent only reads. It may use ${[...tools, ALLOWED_COMMANDS].join(', ')}`;
}
