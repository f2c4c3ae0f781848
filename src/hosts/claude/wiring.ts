import type { Fields } from '../../platform/unknown';
import { endingFor, USUAL_TIMEOUT_SECONDS, type Trigger, type Wiring } from '../wiring';

/** Claude Code finds this in every tool's name. Copilot, which also reads the file, matches whole names, and so none. */
const EVERY_TOOL = '.';

export const wiring = {
  settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  appliesInSubfolders: false,
  skillsFolder: '.claude/skills',
  idPrefix: '',
  agentsFolder: '.claude/agents',
  permissions: {
    file: '.claude/settings.local.json',
    list: ['permissions', 'allow'],
    ruleFor: (command) => `Bash(${command}:*)`,
  },
  eventFor: ({ event, standsInFor }) => (standsInFor ? undefined : event),
  // The host fills in a variable for PowerShell only if it has braces.
  handler: ({ script, args }, trigger) =>
    handlerRunning(`node "\${CLAUDE_PROJECT_DIR}/${script}" ${args}`, trigger),
} satisfies Wiring;

export function handlerRunning(node: string, trigger: Trigger): Fields {
  const { event, background, timeoutSeconds, isGuard } = trigger;
  const isTool = event.includes('ToolUse');
  return {
    ...(isTool && { matcher: EVERY_TOOL }),
    type: 'command',
    // With the pause, Node starts while the host waits for the tool or the model, not while both need the processor.
    command: `${isTool && background ? 'sleep 0.05; ' : ''}${node}${endingFor(trigger)}`,
    ...(background ? { async: true } : { timeout: timeoutSeconds ?? USUAL_TIMEOUT_SECONDS }),
    ...(isGuard && { onFailure: 'block' }),
  };
}
