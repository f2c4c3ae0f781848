import type { Draft } from '../draft';
import { gitHookOf, handWiringAdvice, type Site } from './site';

const REASON = "Tackle's line in git's pre-commit hook";

export function wireGitHook(draft: Draft): void {
  const hook = gitHookOf(draft.context);
  if (!hook || hook.site.isWired) return;
  const { path, within, text, wired } = hook.site;
  if (wired === undefined) draft.note(handWiringAdvice(draft.context.project, hook));
  else draft.write(path, wired, REASON, { within, isExecutable: text === undefined });
}

export function unwireGitHook(draft: Draft): void {
  const isOurs = ({ isWired, within }: Site): boolean => isWired && within !== undefined;
  for (const { path, within, unwired } of gitHookOf(draft.context)?.sites.filter(isOurs) ?? [])
    draft.write(path, unwired, REASON, { within });
}
