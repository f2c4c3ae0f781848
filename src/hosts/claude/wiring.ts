import type { Trigger, Wiring } from '../wiring';

const TIMEOUT_SECONDS = 10;

/** Words of the host's answer to a call that was denied, or whose input the tool rejected. */
const REFUSED_CALL = ['tool_use_error', 'denied', 'approv', 'granted', 'rejected', "'hook error'"];

export const wiring: Wiring = {
  settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  skillsFolder: '.claude/skills',
  skillSwitch: { table: 'skillOverrides', off: 'off' },
  handler(script, trigger) {
    const node = `node "$CLAUDE_PROJECT_DIR/${script}"`;
    return trigger.background
      ? { type: 'command', command: inBackground(node, trigger), async: true }
      : { type: 'command', command: `${node} 2>/dev/null || true`, timeout: TIMEOUT_SECONDS };
  },
};

/** Always exits 0. docs/components.md explains each part. */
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
