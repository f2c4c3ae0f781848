import { endingFor, USUAL_TIMEOUT_SECONDS, type Wiring } from '../wiring';
import { GEMINI_EVENTS } from './adapter';

export const wiring: Wiring = {
  settingsFiles: ['.gemini/settings.json'],
  allowsComments: true,
  appliesInSubfolders: false,
  skillsFolder: '.agents/skills',
  idPrefix: 'agents/',
  eventFor: ({ event }) => GEMINI_EVENTS[event],
  handler: ({ script, args, name }, trigger) => ({
    // With the trigger "auto" it fires before every request, whether or not anything is compressed.
    ...(trigger.event === 'PreCompact' && { matcher: 'manual' }),
    name: `tackle-${name}`,
    type: 'command',
    // For bash and PowerShell alike, in the folder whose settings name it. Exit code 127 would block every call.
    command: `node ${script} ${args}${endingFor(trigger)}`,
    timeout: (trigger.timeoutSeconds ?? USUAL_TIMEOUT_SECONDS) * 1000,
  }),
};
