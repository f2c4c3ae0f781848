import type { ToolKind } from '../../hosts/hook-facts';
import type { Trigger } from '../../hosts/wiring';
import { RECIPES_FOLDER, TESTS_FOLDER } from '../../platform/layout';

export const RECIPE_TEMPLATES = 'recipe-templates';

export interface Recipe {
  /** Also the name of its script and of its file of tests. */
  readonly name: string;
  readonly description: string;
  readonly trigger: Trigger;
  /** The kinds of tool that it runs for. */
  readonly tools?: readonly ToolKind[];
  /** Set where it also runs when the agent waits for the user. */
  readonly runsOnWaiting?: true;
  /** Those of `dist/libraries` that it loads. */
  readonly libraries?: readonly string[];
}

const GUARD: Trigger = { event: 'PreToolUse', isGuard: true, timeoutSeconds: 30 };

export const RECIPES = {
  'guard-commands': {
    name: 'guard-commands',
    description: 'blocks shell commands that destroy work',
    trigger: GUARD,
    tools: ['shell'],
    libraries: ['safety-net', 'file-writes'],
  },
  'protect-files': {
    name: 'protect-files',
    description: 'blocks writes to .env, lock files and others that you list',
    trigger: GUARD,
    tools: ['edit', 'write', 'shell'],
    libraries: ['file-writes'],
  },
  'format-on-edit': {
    name: 'format-on-edit',
    description: "runs the project's formatter on each edited file",
    trigger: { event: 'PostToolUse', timeoutSeconds: 60 },
    tools: ['edit', 'write'],
  },
  'test-before-stop': {
    name: 'test-before-stop',
    description: 'sends the agent back once if the tests fail',
    trigger: { event: 'Stop', timeoutSeconds: 300 },
  },
  notify: {
    name: 'notify',
    description: 'tells you that the agent waits or is done',
    trigger: { event: 'Stop' },
    runsOnWaiting: true,
  },
} satisfies Record<string, Recipe>;

export type RecipeName = keyof typeof RECIPES;

export function scriptOf({ name }: Recipe): string {
  return `${RECIPES_FOLDER}/${name}.cjs`;
}

export function testsOf({ name }: Recipe): string {
  return `${TESTS_FOLDER}/${name}.yaml`;
}
