import type { HostEventName } from '../envelope';
import { USUAL_TIMEOUT_SECONDS, type Trigger, type Wiring } from '../wiring';
import { CODEX_EVENTS } from './adapter';

/** The host allows these no more. */
const MAX_SECONDS: Partial<Record<HostEventName, number>> = { SessionEnd: 3, Interrupt: 3 };

export const wiring: Wiring = {
  settingsFiles: ['.codex/hooks.json'],
  appliesInSubfolders: true,
  skillsFolder: '.agents/skills',
  idPrefix: 'agents/',
  userOnlyFile: 'agents/openai.yaml',
  approval: 'Codex CLI runs a new hook only once you approve it: start `codex` here, and open /hooks.',
  moved:
    'Codex CLI knows a hook by its place, and some move up. Open /hooks there, approve them again, and check which are switched off.',
  eventFor: ({ event, standsInFor }) => (standsInFor ? undefined : CODEX_EVENTS[event]),
  handler(script, trigger) {
    const { event, background, timeoutSeconds = USUAL_TIMEOUT_SECONDS } = trigger;
    // It follows every request to the model, which must not wait for it.
    const isAsync = event === 'StopFailure' || (background && event !== 'Interrupt');
    return {
      type: 'command',
      command: `sh -c '${commandFor(script, trigger)}'`,
      commandWindows: commandForWindows(script),
      timeout: MAX_SECONDS[event] ?? timeoutSeconds,
      ...(isAsync && { async: true }),
    };
  },
};

/** No variable names the project, so it climbs to the script, as far as the repository's root. */
function commandFor(script: string, { event }: Trigger): string {
  const climb = `until [ -f ${script} ]; do [ -n "$(git rev-parse --show-prefix 2>/dev/null)" ] && cd -P .. || exit 0; done`;
  const node = `node ${script} codex 2>/dev/null || true`;
  return event === 'StopFailure'
    ? `event=$(cat); case $event in *\\"failed\\"*) ;; *) exit 0;; esac; ${climb}; printf %s "$event" | ${node}`
    : `${climb}; ${node}`;
}

/** Node does the climbing, in a text that cmd.exe and PowerShell both leave as it is. */
function commandForWindows(script: string): string {
  const found = `process.argv=[0,s,'codex'];require(s);break`;
  const atTop = `d==path.dirname(d)||fs.existsSync(d+'/.git')`;
  return `node -e "for(let d=process.cwd();;d=path.dirname(d)){const s=path.join(d,'${script}');if(fs.existsSync(s)){${found}}if(${atTop})break}"`;
}
