import { Refusal } from '../base/errors';
import { HOOKS_FOLDER, TACKLE_FOLDER } from '../base/layout';
import { HOSTS } from '../hosts';
import type { Trigger } from '../hosts/wiring';

export const PACKS = {
  activity: 'Records tool calls for the timeline, and adds the skill /tackle-hooks',
  tasks: 'Reminds the agent of the tasks in .tackle/tasks, and adds the skill /tackle-tasks',
  workflow: 'Runs actions when a task starts, is done or is blocked',
} as const;

export type Pack = keyof typeof PACKS;

export interface Component {
  readonly id: string;
  readonly kind: 'hook' | 'skill' | 'script';
  readonly packs: readonly Pack[];
  /** Relative to the package. */
  readonly template: string;
  /** Relative to the project. */
  readonly path: string;
  readonly triggers: readonly Trigger[];
  /** What the user should know on switching it off. */
  readonly whileOff?: string;
}

export const COMPONENTS: readonly Component[] = [
  hook('session-start', ['activity', 'tasks'], [{ event: 'SessionStart' }]),
  hook('prompt-submit', ['tasks'], [{ event: 'UserPromptSubmit' }]),
  hook('pre-tool-use', ['activity'], [{ event: 'PreToolUse', background: true }]),
  {
    ...hook(
      'post-tool-use',
      ['activity'],
      [
        { event: 'PostToolUse', background: true },
        { event: 'PostToolUseFailure', background: true },
        { event: 'PostToolBatch', background: true },
      ],
    ),
    whileOff: 'While only pre-tool-use runs, every call shows as unfinished.',
  },
  hook(
    'stop',
    ['activity', 'tasks'],
    [
      { event: 'Stop' },
      { event: 'SubagentStop', background: true },
      { event: 'Interrupt', background: true },
    ],
  ),
  hook('session-end', ['activity'], [{ event: 'SessionEnd' }]),
  hook(
    'workflow',
    ['workflow'],
    [{ event: 'SessionStart' }, { event: 'UserPromptSubmit' }, { event: 'Stop' }, { event: 'SessionEnd' }],
  ),
  skill('tackle-hooks', ['activity']),
  skill('tackle-tasks', ['tasks']),
  {
    id: 'launcher',
    kind: 'script',
    packs: ['activity', 'tasks'],
    template: 'skill-templates/tackle.cjs',
    path: `${TACKLE_FOLDER}/bin/tackle.cjs`,
    triggers: [],
  },
];

export function componentNamed(id: string): Component {
  const component = COMPONENTS.find((each) => each.id === id);
  if (component) return component;
  throw new Refusal(
    `Tackle has no component "${id}". It has ${COMPONENTS.map((each) => each.id).join(', ')}.`,
  );
}

export function componentsOf(packs: readonly string[]): Component[] {
  return COMPONENTS.filter((component) => component.packs.some((pack) => packs.includes(pack)));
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

function skill(id: string, packs: Pack[]): Component {
  const path = `${HOSTS.claude.wiring.skillsFolder}/${id}/SKILL.md`;
  return { id, kind: 'skill', packs, triggers: [], template: `skill-templates/${id}/SKILL.md`, path };
}
