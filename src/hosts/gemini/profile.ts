import type { Variables } from '../../platform/environment';
import type { HostProfile } from '../profile';
import { geminiTranscript } from './transcript';

export const geminiProfile: HostProfile = {
  id: 'gemini',
  folder: '.gemini',
  sharedFolder: '.agents',
  settingsPattern: /(?:^|\/)\.gemini\/settings[\w.]*\.json$/,
  shell: { marker: 'GEMINI_CLI', unmaskGit },
  transcript: geminiTranscript,
};

/** Its shell sets an empty `core.hooksPath` through git's variables, and hides the system's settings. */
function unmaskGit(variables: Variables): Variables | undefined {
  const masks = Object.keys(variables).filter(
    (name) =>
      name.startsWith('GIT_CONFIG_KEY_') &&
      variables[name]?.toLowerCase() === 'core.hookspath' &&
      !variables[name.replace('KEY', 'VALUE')],
  );
  if (masks.length === 0) return undefined;
  const renamed = Object.fromEntries(masks.map((name) => [name, 'tackle.unused']));
  return { ...renamed, GIT_CONFIG_NOSYSTEM: undefined, GIT_CONFIG_SYSTEM: undefined };
}
