// Commands that are the CLI's own, run from the copy that comes with the extension.
import { CLI } from '../../../platform/dist';
import { execute } from '../../../platform/processes/execute';
import { inEditorWords } from '../equivalents';
import { cancellably } from '../notify';
import type { Services } from '../services';
import { saveAll } from '../unsaved';
import { projectFor, type Target } from './target';

const TIMEOUT_MS = 10 * 60_000;

export const audit = runningCli('Audit', ['audit']);
export const formatTasks = runningCli('Format Task Files', ['task', 'format']);

function runningCli(title: string, args: string[]): (services: Services, target?: Target) => Promise<void> {
  return async (services, target) => {
    const context = (await projectFor(services, target))?.context;
    if (!context) return;
    const job = {
      program: process.execPath,
      args: [CLI, ...args],
      folder: context.project,
      variables: { ...context.environment.variables, ELECTRON_RUN_AS_NODE: '1' },
      timeoutMs: TIMEOUT_MS,
    };
    await services.reports.showResult(title, context.project, async () => {
      await saveAll();
      const { stdout, stderr, terminationReason } = await cancellably(title, (signal) =>
        execute(job, signal),
      );
      return inEditorWords(stdout + stderr + (terminationReason ? `The command ${terminationReason}.` : ''));
    });
  };
}
