import { HOSTS } from '../../hosts';
import type { HostId } from '../../hosts/registry';
import type { Trigger, Wiring } from '../../hosts/wiring';
import { Refusal } from '../../platform/errors';
import { HOOKS_FOLDER, TACKLE_FOLDER } from '../../platform/layout';

export const PACKS = {
  activity: 'Logs each tool call for the timeline, without contents or output',
  tasks: 'Reminds the agent of the tasks in .tackle/tasks',
  context: 'Gives the agent a code map, handoffs and eight skills. Adds a git hook',
  workflow: 'Runs your tests and an audit when a story is done. Adds a git hook',
} as const;

export type Pack = keyof typeof PACKS;

export interface Component {
  readonly id: string;
  /** A `script` is run by skills, and a `file` is only read. */
  readonly kind: 'hook' | 'skill' | 'agent' | 'script' | 'file';
  readonly packs: readonly Pack[];
  /** The hosts that use it. Unset, all do. */
  readonly hosts?: readonly HostId[];
  /** Relative to the package. */
  readonly template: string;
  /** Relative to the project. */
  readonly path: string;
  /** Empty for a hook that git or an agent runs. */
  readonly triggers: readonly Trigger[];
  /** What the user should know on switching it off. */
  readonly whileOff?: string;
}

const ALL_HOSTS = Object.values(HOSTS);

export const GIT_HOOK = hook('pre-commit', ['context', 'workflow'], []);
export const GUARD: Component = {
  ...hook('read-only-guard', ['context'], []),
  hosts: hostsWhere(({ agentsFolder }) => agentsFolder),
};
/** Runs the scripts that share an event in one process. */
export const RUNNER: Component = { ...hook('run', Object.keys(PACKS) as Pack[], []), kind: 'file' };
export const READER = 'tackle-reader';
export const LAUNCHER = 'tackle.cjs';

const HOOKS: readonly Component[] = [
  hook('session-start', ['activity', 'tasks'], [{ event: 'SessionStart' }]),
  hook('prompt-submit', ['tasks'], [{ event: 'UserPromptSubmit' }]),
  hook('pre-tool-use', ['activity'], inBackground('PreToolUse')),
  {
    ...hook('post-tool-use', ['activity'], inBackground('PostToolUse', 'PostToolUseFailure')),
    whileOff: 'While only pre-tool-use runs, every call shows as unfinished.',
  },
  // A subagent's end is often the last thing before an exit, at which hosts kill background hooks.
  hook(
    'stop',
    ['activity', 'tasks'],
    [{ event: 'Stop' }, { event: 'SubagentStop' }, ...inBackground('Interrupt')],
  ),
  hook('session-end', ['activity'], [{ event: 'SessionEnd' }]),
  hook(
    'context-start',
    ['context'],
    [
      { event: 'SessionStart', timeoutSeconds: 45 },
      { event: 'UserPromptSubmit', standsInFor: 'start after compaction' },
    ],
  ),
  hook(
    'context-stop',
    ['context'],
    [
      { event: 'Stop', timeoutSeconds: 30 },
      { event: 'SessionEnd', timeoutSeconds: 30 },
    ],
  ),
  hook('pre-compact', ['activity', 'context'], [{ event: 'PreCompact', timeoutSeconds: 120 }]),
  {
    ...hook('stop-failure', ['activity', 'context'], [{ event: 'StopFailure' }]),
    hosts: hostsWhere((wiring) => wiring.eventFor({ event: 'StopFailure' })),
  },
  hook(
    'workflow',
    ['workflow'],
    [{ event: 'SessionStart' }, { event: 'UserPromptSubmit' }, { event: 'SessionEnd' }],
  ),
  GIT_HOOK,
  GUARD,
];

const SKILLS: readonly { name: string; packs: Pack[]; isUserOnly?: true }[] = [
  { name: 'tackle-hooks', packs: ['activity', 'workflow'] },
  { name: 'tackle-tasks', packs: ['tasks', 'workflow'] },
  { name: 'tackle-search', packs: ['context'] },
  { name: 'tackle-context-pack', packs: ['context'] },
  ...['spec', 'review', 'audit', 'docs', 'onboard', 'bench'].map((name) => ({
    name: `tackle-${name}`,
    packs: ['context' as const],
    isUserOnly: true as const,
  })),
];

export const COMPONENTS: readonly Component[] = [
  ...HOOKS,
  RUNNER,
  {
    id: 'gitattributes',
    kind: 'file',
    packs: ['context', 'workflow'],
    template: 'hook-templates/gitattributes',
    path: `${TACKLE_FOLDER}/.gitattributes`,
    triggers: [],
  },
  ...[...new Set(ALL_HOSTS.map(({ wiring }) => wiring.skillsFolder))].flatMap(skillsIn),
];

export function componentNamed(id: string): Component {
  const component = COMPONENTS.find((each) => each.id === id);
  if (component) return component;
  throw new Refusal(`Tackle has no component "${id}". \`tackle status\` lists those of this project.`);
}

export function componentsOf({ packs, hosts }: { packs: readonly string[]; hosts: object }): Component[] {
  return COMPONENTS.filter(
    (component) =>
      component.packs.some((pack) => packs.includes(pack)) &&
      (component.hosts?.some((id) => id in hosts) ?? true),
  );
}

function hook(id: string, packs: Pack[], triggers: Trigger[]): Component {
  return {
    id,
    kind: 'hook',
    packs,
    triggers,
    template: `hook-templates/${id}.cjs`,
    path: `${HOOKS_FOLDER}/${id}.cjs`,
  };
}

function inBackground(...events: Trigger['event'][]): Trigger[] {
  return events.map((event) => ({ event, background: true }));
}

function hostsWhere(holds: (wiring: Wiring) => unknown): HostId[] {
  return ALL_HOSTS.filter(({ wiring }) => holds(wiring)).map(({ id }) => id);
}

/** The skills of the hosts that read this folder, with the launcher that they call and the agent that they run in. */
function skillsIn(folder: string): Component[] {
  const readers = ALL_HOSTS.filter(({ wiring }) => wiring.skillsFolder === folder);
  const hosts = readers.map(({ id }) => id);
  const prefix = readers[0]?.wiring.idPrefix ?? '';
  const inFolder = (
    id: string,
    kind: Component['kind'],
    packs: readonly Pack[],
    name: string,
  ): Component => ({
    id: prefix + id,
    kind,
    packs,
    hosts,
    template: `skill-templates/${name}`,
    path: `${folder}/${name}`,
    triggers: [],
  });
  return [
    ...SKILLS.flatMap(({ name, packs, isUserOnly }) => [
      inFolder(name, 'skill', packs, `${name}/SKILL.md`),
      ...hosts.flatMap((host) => {
        const file = isUserOnly && HOSTS[host].wiring.userOnlyFile;
        if (!file) return [];
        return {
          ...inFolder(`${name}/user-only`, 'file', packs, `${name}/${file}`),
          hosts: [host],
          template: 'skill-templates/user-only.yaml',
        };
      }),
    ]),
    inFolder('launcher', 'script', Object.keys(PACKS) as Pack[], LAUNCHER),
    ...readers.flatMap(({ id, wiring: { agentsFolder } }) =>
      agentsFolder
        ? {
            ...inFolder(READER, 'agent', ['context'], `${READER}.md`),
            hosts: [id],
            path: `${agentsFolder}/${READER}.md`,
          }
        : [],
    ),
  ];
}
