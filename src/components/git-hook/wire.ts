import { join } from 'node:path';
import { LOCK_FILE } from '../../base/layout';
import { destination } from '../../base/paths';
import { worktreesOf } from '../../changes/repository';
import type { Context } from '../context';
import type { Draft } from '../draft';
import { gitHookOf, handWiringAdvice, type GitHook, type Site } from './site';

const REASON = "Tackle's line in git's pre-commit hook";

export function wireGitHook(draft: Draft): void {
  const hook = gitHookOf(draft.context);
  if (!hook || hook.site.isWired) return;
  const { path, within, text, wired } = hook.site;
  if (wired === undefined) draft.note(handWiringAdvice(draft.context.project, hook));
  else draft.write(path, wired, REASON, { within, isExecutable: text === undefined });
}

export function unwireGitHook(draft: Draft): void {
  const hook = gitHookOf(draft.context);
  const isOurs = ({ isWired, within }: Site): boolean =>
    isWired &&
    within !== undefined &&
    !(within === hook?.repository.commonFolder && isUsedElsewhere(draft.context, hook));
  for (const { path, within, unwired } of hook?.sites.filter(isOurs) ?? [])
    draft.write(path, unwired, REASON, { within });
}

/** All worktrees share the hooks in git's own folder. */
function isUsedElsewhere({ environment, disk }: Context, { repository }: GitHook): boolean {
  return worktreesOf(repository, environment.variables).some(
    (root) =>
      destination(root) !== destination(repository.root) &&
      disk.isFile(join(root, repository.prefix, LOCK_FILE)),
  );
}
