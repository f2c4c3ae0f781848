import { endingFor, USUAL_TIMEOUT_SECONDS, type Wiring } from '../wiring';
import { COPILOT_EVENTS } from './adapter';

export const wiring: Wiring = {
  settingsFiles: ['.github/hooks/tackle.json', '.github/hooks/tackle.local.json'],
  appliesInSubfolders: true,
  needsRepositoryRoot: true,
  skillsFolder: '.agents/skills',
  idPrefix: 'agents/',
  eventFor: ({ event }) => COPILOT_EVENTS[event],
  handler: ({ script, args }, trigger) => ({
    type: 'command',
    // For bash and PowerShell alike, in the repository's root. Any exit code but 0 would block every call.
    command: `node ${script} ${args}${endingFor(trigger)}`,
    timeoutSec: trigger.timeoutSeconds ?? USUAL_TIMEOUT_SECONDS,
  }),
};
