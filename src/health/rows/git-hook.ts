import type { Remark } from '../../analysis/status/remark';
import type { SetupContext } from '../../setup/components/context';
import { gitHookOf, handWiringAdvice, isShared } from '../../setup/components/git-hook/site';
import type { Lock } from '../../setup/components/lock';

interface GitHookState {
  /** What an update fills. */
  readonly gap?: string;
  /** What an update leaves alone. */
  readonly obstacle?: Remark;
  /** Set where a local install stays out of a hook that the team shares. */
  readonly off?: Remark;
}

/** Why git does not run Tackle's pre-commit script, if it does not. */
export function gitHookState(context: SetupContext, lock: Lock): GitHookState {
  const hook = gitHookOf(context);
  if (!hook || (hook.site.isWired && hook.site.isRun)) return {};
  if (lock.local && isShared(hook))
    return { off: { severity: 'info', message: handWiringAdvice(context.project, hook, lock) } };
  return hook.site.wired === undefined
    ? { obstacle: { severity: 'warning', message: handWiringAdvice(context.project, hook, lock) } }
    : { gap: "Git does not run it in this clone. An update adds it to git's pre-commit hook." };
}
