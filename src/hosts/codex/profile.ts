import type { HostProfile } from '../profile';
import { codexTranscript } from './transcript';

export const codexProfile: HostProfile = {
  id: 'codex',
  folder: '.codex',
  sharedFolder: '.agents',
  settingsPattern: /(?:^|\/)\.codex\/(?:hooks\.json|config\.toml)$/,
  shell: {
    marker: 'CODEX_THREAD_ID',
    sessionVariable: 'CODEX_THREAD_ID',
    blocksSockets: (variables) => Boolean(variables.CODEX_SANDBOX_NETWORK_DISABLED),
  },
  transcript: codexTranscript,
};
