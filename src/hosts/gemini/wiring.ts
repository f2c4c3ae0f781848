import { basename } from 'node:path';
import { USUAL_TIMEOUT_SECONDS, type Wiring } from '../wiring';
import { GEMINI_EVENTS } from './adapter';

export const wiring: Wiring = {
  settingsFiles: ['.gemini/settings.json'],
  allowsComments: true,
  skillsFolder: '.agents/skills',
  eventFor: ({ event }) => GEMINI_EVENTS[event],
  handler(script, { event, timeoutSeconds = USUAL_TIMEOUT_SECONDS }) {
    // Hooks run in the folder whose settings name them. An exit code of 127 would block every call.
    const node = `node ${script} gemini 2>/dev/null || true`;
    return {
      name: `tackle-${basename(script, '.cjs')}`,
      type: 'command',
      // With the trigger "auto" it fires before every request, whether or not anything is compressed.
      command:
        event === 'PreCompact'
          ? `tackle_event=$(cat); case $tackle_event in *'"manual"'*) ;; *) exit 0;; esac; printf %s "$tackle_event" | ${node}`
          : node,
      timeout: timeoutSeconds * 1000,
    };
  },
};
