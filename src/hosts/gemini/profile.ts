import type { HostProfile } from '../profile';
import { geminiTranscript } from './transcript';

export const geminiProfile: HostProfile = {
  id: 'gemini',
  folder: '.gemini',
  sharedFolder: '.agents',
  settingsPattern: /(?:^|\/)\.gemini\/settings[\w.]*\.json$/,
  shell: { marker: 'GEMINI_CLI' },
  transcript: geminiTranscript,
};
