// What holds now: the defaults, under the configuration, under the session's toggles.
import { agentOf } from '../../hosts/agent-shell';
import type { ProjectContext } from '../../hosts/host';
import { sessionKey } from '../../platform/state-folder';
import { runningSessions } from '../../sessions/running';
import { HOOK_NAMES, HOOKS, MODE_NAMES, type WorkflowHookFacts, type HookName, type Mode } from './catalogue';
import { saveSetting } from './config/edit';
import type { Config } from './config/model';
import { readConfig } from './config/parse';
import { requireWorkflow } from './installed';
import { clearOverride, lapsedMode, overridesIn, setOverride, type WorkflowSetting } from './overrides';
import { isTrusted } from './trust';

export interface HookSettings {
  readonly hook: HookName;
  readonly enabled: boolean;
  /** Whether `enabled` is a toggle that ends with the session. */
  readonly isToggled: boolean;
  readonly actions: readonly string[];
  /** Those of its actions that this mode skips. */
  readonly skipped: readonly string[];
}

export interface Settings {
  readonly mode: Mode;
  readonly isModeToggled: boolean;
  /** A mode that has ended with its session, until someone has been told. */
  readonly lapsedMode?: string;
  readonly hooks: readonly HookSettings[];
  readonly config: Config;
  readonly isTrusted: boolean;
}

export function settingsOf(context: ProjectContext): Settings {
  const { project, environment } = context;
  const [config, overrides] = [readConfig(context), overridesIn(project)];
  const toggledMode = MODE_NAMES.find((name) => name === overrides.get('mode'));
  const mode = toggledMode ?? config.mode ?? 'supervised';
  const hooks = HOOK_NAMES.map((hook): HookSettings => {
    const [own, toggled] = [config.hooks.get(hook), overrides.get(hook)];
    const { actions: defaults, notIn }: WorkflowHookFacts = HOOKS[hook];
    const actions = own?.actions ?? defaults;
    const isSkipped = (action: string): boolean =>
      action === 'commit' ? mode === 'supervised' : !own?.actions && Boolean(notIn?.[action]?.includes(mode));
    const isToggled = typeof toggled === 'boolean';
    return {
      hook,
      enabled: isToggled ? toggled : (own?.enabled ?? true),
      isToggled,
      actions,
      skipped: actions.filter(isSkipped),
    };
  });
  return {
    mode,
    isModeToggled: Boolean(toggledMode),
    lapsedMode: lapsedMode(project),
    hooks,
    config,
    isTrusted: isTrusted(environment, project),
  };
}

/** Whether a task that is done now gets a commit. */
export function willCommit({ hooks, config, isTrusted }: Settings): boolean {
  const { enabled, actions = [], skipped = [] } = hooks.find(({ hook }) => hook === 'post-task') ?? {};
  const isOn = enabled === true && actions.includes('commit') && !skipped.includes('commit');
  return isOn && isTrusted && config.faults.length === 0;
}

/** The session of the agent that runs this command, or else the last active one. */
export function currentSession({ project, environment }: ProjectContext): string | undefined {
  const running = runningSessions(project);
  const agent = agentOf(environment.variables);
  const own = agent && running.find((key) => key.startsWith(sessionKey(agent.host, agent.session ?? '')));
  return own ?? running[0];
}

/** Changes a setting for the session or, with `save`, for good. It returns how long that holds, in words. */
export function changeSetting(context: ProjectContext, [name, value]: WorkflowSetting, save = false): string {
  requireWorkflow(context);
  const { project } = context;
  if (save) {
    saveSetting(project, name === 'mode' ? [name] : ['hooks', name, 'enabled'], value);
    clearOverride(project, name);
    return 'from now on';
  }
  const session = currentSession(context);
  setOverride(project, { name, value, session });
  return session ? 'until this agent session ends' : 'until the next agent session ends';
}
