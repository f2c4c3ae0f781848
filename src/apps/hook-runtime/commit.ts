import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { adaptToAgentShell } from '../../hosts/agent-shell';
import { startIndexer } from '../../packs/context/overview';
import {
  isAnythingElseStaged,
  isTrackedInCommit,
  stageForCommit,
  unstageLeftover,
} from '../../packs/context/staging';
import { stagedStructure } from '../../packs/context/structure';
import { preCommit } from '../../packs/workflow/pre-commit';
import { isDryRun } from '../../platform/dry-run';
import { currentEnvironment } from '../../platform/environment';
import { GIT_HOOK_REFUSES, STRUCTURE_FILE } from '../../platform/layout';
import { asFields } from '../../platform/unknown';
import { handle, replace } from './handle';
import { noteFailure, projectPath, readLockFields, scriptName } from './script';

/** In any other script no commit is being made, and the output and exit code are for the host. */
const isGitHook = scriptName === 'pre-commit.cjs';

interface Answer {
  readonly stop: boolean;
  readonly text: string;
}

/** Prints the handler's text. Whatever fails, the commit goes ahead. */
export function beforeCommit(handler: () => Promise<Answer | undefined>): void {
  if (!isGitHook) return handle(async () => replace((await handler())?.text));
  adaptToAgentShell(currentEnvironment().variables);
  // The switch is shared through the lock, while each clone has a git hook of its own.
  if (asFields(asFields(readLockFields().components)['pre-commit']).disabled) return;
  void (async () => {
    const answer = await handler();
    if (answer?.text) console.log(answer.text);
    if (answer?.stop) process.exitCode = GIT_HOOK_REFUSES;
  })().catch(noteFailure);
}

/** Only where git tracks the file does a commit wait for it. */
export async function stageStructure(): Promise<void> {
  if (isDryRun()) return;
  if (!isGitHook || !isTrackedInCommit(projectPath, STRUCTURE_FILE)) {
    if (existsSync(join(projectPath, STRUCTURE_FILE))) startIndexer(projectPath);
    return;
  }
  // Git refuses a commit that holds nothing, and this file alone must not change that.
  if (!isAnythingElseStaged(projectPath, STRUCTURE_FILE)) {
    if (!unstageLeftover(projectPath, STRUCTURE_FILE)) return;
    console.log(
      `Nothing to commit: ${STRUCTURE_FILE} was only left staged by a commit that did not go through.`,
    );
    process.exitCode = GIT_HOOK_REFUSES;
    return;
  }
  const onLongWait = (files: number): void =>
    console.log(`Tackle is indexing ${files} files, once, because git tracks ${STRUCTURE_FILE}…`);
  await Promise.resolve()
    .then(() => stagedStructure(projectPath, onLongWait))
    .then((text) => stageForCommit(projectPath, STRUCTURE_FILE, text))
    .catch(noteFailure);
}

export async function runCommitActions(): Promise<Answer> {
  return isDryRun() ? { stop: false, text: '' } : preCommit(projectPath, currentEnvironment());
}
