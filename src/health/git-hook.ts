import type { Context } from '../components/context';
import { gitHookOf, handWiringAdvice } from '../components/git-hook/site';
import type { Remark } from './model';

/** Why git does not run Tackle's pre-commit script: a `gap` that an update fills, or an `obstacle` that it leaves alone. */
export function gitHookState(context: Context): { gap?: string; obstacle?: Remark } {
  const hook = gitHookOf(context);
  if (!hook || (hook.site.isWired && hook.site.isRun)) return {};
  return hook.site.wired === undefined
    ? { obstacle: { severity: 'warning', message: handWiringAdvice(context.project, hook) } }
    : { gap: "Git does not run it in this clone. An update adds it to git's pre-commit hook." };
}
