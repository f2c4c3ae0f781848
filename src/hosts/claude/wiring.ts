import type { Fields } from '../../platform/unknown';
import { USUAL_TIMEOUT_SECONDS, type Trigger, type Wiring } from '../wiring';

/** Words of the host's answer to a call that was denied, or whose input the tool rejected. */
const REFUSED_CALL = ['tool_use_error', 'denied', 'approv', 'granted', 'rejected', "'hook error'"];

export const wiring = {
  settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  appliesInSubfolders: false,
  skillsFolder: '.claude/skills',
  idPrefix: '',
  agentsFolder: '.claude/agents',
  eventFor: ({ event, standsInFor }) => (standsInFor ? undefined : event),
  handler: (script, trigger) => handlerRunning(`node "$CLAUDE_PROJECT_DIR/${script}"`, trigger),
} satisfies Wiring;

export function handlerRunning(command: string, trigger: Trigger): Fields {
  const timeout = trigger.timeoutSeconds ?? USUAL_TIMEOUT_SECONDS;
  return trigger.background
    ? { type: 'command', command: inBackground(command, trigger), async: true }
    : { type: 'command', command: `${command} 2>/dev/null || true`, timeout };
}

/** Always exits 0. docs/reference/hosts.md explains each part. */
function inBackground(node: string, { event }: Trigger): string {
  const onlyIfRefused = `case $event in ${REFUSED_CALL.map((word) => `*${word}*`).join('|')}) ;; *) exit 0;; esac`;
  return [
    "trap '' TERM",
    'event=$(cat)',
    // A batch waits longer, so that the ends of its calls are in the log before it.
    ...(event === 'PostToolBatch' ? [onlyIfRefused, 'sleep 0.15'] : ['sleep 0.05']),
    // On its way out the host kills background hooks, and Node cannot be made to ignore that.
    `for try in 1 2; do printf %s "$event" | ${node}; [ $? = 143 ] || break; done 2>/dev/null`,
  ].join('; ');
}
