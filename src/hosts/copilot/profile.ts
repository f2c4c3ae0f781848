import type { HostProfile } from '../profile';
import { copilotTranscript } from './transcript';

export const copilotProfile: HostProfile = {
  id: 'copilot',
  folder: '.github',
  subfolders: ['hooks', 'agents', 'skills', 'copilot'],
  sharedFolder: '.agents',
  settingsPattern: /(?:^|\/)\.github\/(?:copilot\/settings[\w.]*|hooks\/.*)\.json$/,
  shell: { marker: 'COPILOT_AGENT_SESSION_ID', sessionVariable: 'COPILOT_AGENT_SESSION_ID' },
  transcript: copilotTranscript,
};
