// The bundle that pre-commit.cjs loads. docs/components.md describes these functions to users.
import { currentEnvironment } from '../base/environment';
import { GIT_HOOK_REFUSES, STRUCTURE_FILE } from '../base/layout';
import { asFields } from '../base/unknown';
import { isIgnored, stageForCommit } from '../changes/staging';
import { stagedStructure } from '../context/structure';
import { preCommit } from '../workflow/pre-commit';
import { noteFailure, projectPath } from './handle';
import { hasPack, lockOf } from './packs';

interface Answer {
  readonly stop: boolean;
  readonly text: string;
}

/** Prints the handler's text. Whatever fails, the commit goes ahead. */
export function beforeCommit(handler: () => Promise<Answer | undefined>): void {
  // The switch is shared through the lock, while each clone has a git hook of its own.
  if (asFields(asFields(lockOf(projectPath).components)['pre-commit']).disabled) return;
  void (async () => {
    const answer = await handler();
    if (answer?.text) console.log(answer.text);
    if (answer?.stop) process.exitCode = GIT_HOOK_REFUSES;
  })().catch(noteFailure);
}

export async function stageStructure(): Promise<void> {
  if (!hasPack(projectPath, 'context') || isIgnored(projectPath, STRUCTURE_FILE)) return;
  await stagedStructure(projectPath)
    .then((text) => stageForCommit(projectPath, STRUCTURE_FILE, text))
    .catch(noteFailure);
}

export function runCommitActions(): Promise<Answer> {
  return preCommit(projectPath, currentEnvironment());
}
