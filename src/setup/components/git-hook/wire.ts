import { join } from 'node:path';
import { otherWorktrees } from '../../../platform/git/worktrees';
import { LOCK_FILE } from '../../../platform/layout';
import type { SetupContext } from '../context';
import type { Draft } from '../draft';
import { gitHookOf, handWiringAdvice, isShared, type GitHook, type Site } from './site';

const REASON = 'one line, which does nothing until you name a linter or track STRUCTURE.json';

export function wireGitHook(draft: Draft): void {
  const hook = gitHookOf(draft.context);
  if (!hook || hook.site.isWired) return;
  const { path, within, text, wired } = hook.site;
  if (wired === undefined || (draft.lock.local && isShared(hook)))
    draft.note(handWiringAdvice(draft.context.project, hook, draft.lock));
  else draft.write(path, wired, REASON, { within, isUsers: true, isExecutable: text === undefined });
}

export function unwireGitHook(draft: Draft): void {
  const hook = gitHookOf(draft.context);
  const isOurs = ({ isWired, within }: Site): boolean =>
    isWired &&
    within !== undefined &&
    !(within === hook?.repository.commonFolder && isUsedElsewhere(draft.context, hook));
  for (const { path, within, unwired } of hook?.sites.filter(isOurs) ?? [])
    draft.write(path, unwired, "Tackle's line taken out", { within, isUsers: true });
}

/** All worktrees share the hooks in git's own folder. */
function isUsedElsewhere({ disk }: SetupContext, { repository }: GitHook): boolean {
  return otherWorktrees(repository.root).some((root) =>
    disk.isFile(join(root, repository.prefix, LOCK_FILE)),
  );
}
