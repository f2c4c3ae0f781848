import type { Fields } from '../../platform/unknown';
import type { HostEventName } from '../envelope';
import { endingFor, USUAL_TIMEOUT_SECONDS, type HookCommand, type Trigger, type Wiring } from '../wiring';
import { CODEX_EVENTS } from './adapter';

/** The host allows these no more. */
const MAX_SECONDS: Partial<Record<HostEventName, number>> = { SessionEnd: 3, Interrupt: 3 };

export const wiring: Wiring = {
  settingsFiles: ['.codex/hooks.json'],
  appliesInSubfolders: true,
  skillsFolder: '.agents/skills',
  idPrefix: 'agents/',
  userOnlyFile: 'agents/openai.yaml',
  approval:
    'Codex CLI runs a new or changed hook only once you approve it: start `codex` here, and open /hooks.',
  placeholder: { description: 'Keeps the hooks below in the places where they were approved', hooks: [] },
  moved:
    'Codex CLI knows a hook by its place, and some move up. Open /hooks there, approve them again, and check which are switched off.',
  eventFor: ({ event, standsInFor }) => (standsInFor ? undefined : CODEX_EVENTS[event]),
  handler(command, trigger) {
    const { event, background, timeoutSeconds = USUAL_TIMEOUT_SECONDS, isGuard } = trigger;
    // It follows every request to the model, which must not wait for it.
    const isAsync = event === 'StopFailure' || (background && event !== 'Interrupt');
    return {
      type: 'command',
      ...(command.isNested ? climbingTo(command, trigger) : fromRepositoryRoot(command, trigger)),
      timeout: MAX_SECONDS[event] ?? timeoutSeconds,
      ...(isAsync && { async: true }),
      ...(isGuard && { onFailure: 'block' }),
    };
  },
};

/** No variable names the project, and the host may be started in any folder of it. */
function fromRepositoryRoot({ script, args }: HookCommand, trigger: Trigger): Fields {
  return { command: `node "./$(git rev-parse --show-cdup)${script}" ${args}${endingFor(trigger)}` };
}

/** Git cannot tell where a nested project is, so the command looks in each folder up to the repository's root. */
function climbingTo({ script, args }: HookCommand, trigger: Trigger): Fields {
  const [giveUp, giveUpInNode] = trigger.isGuard ? ['break', 'require(s)'] : ['exit 0', 'break'];
  const climb = `until [ -f ${script} ]; do [ -n "$(git rev-parse --show-prefix 2>/dev/null)" ] && cd -P .. || ${giveUp}; done`;
  const found = 'process.argv.splice(1,0,s);require(s);break';
  const atTop = `d==path.dirname(d)||fs.existsSync(d+'/.git')`;
  return {
    command: `sh -c '${climb}; node ${script} ${args}${endingFor(trigger)}'`,
    commandWindows: `node -e "for(let d=process.cwd();;d=path.dirname(d)){const s=path.join(d,'${script}');if(fs.existsSync(s)){${found}}if(${atTop})${giveUpInNode}}" ${args}`,
  };
}
