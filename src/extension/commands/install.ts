import * as vscode from 'vscode';
import { planInstall } from '../../components/install';
import type { Project } from '../projects';
import { runOperation, type Operation } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

/** `ask` is for a click that may have been meant only to select. */
export async function install(services: Services, target?: Target & { ask?: boolean }): Promise<void> {
  const project = await projectFor(services, target, (each) => !isInstalled(each));
  if (!project) return;
  const question = target?.ask ? `Install Tackle's components in ${project.name}?` : undefined;
  await runOperation(services, { ...installing(project), question });
}

export function installing({ context }: Project): Operation {
  return {
    context,
    plan: planInstall,
    verb: 'Install',
    done: 'Tackle is installed. Start Claude Code in this project, and its tool calls will arrive in the timeline.',
    nextSteps: {
      'Open Timeline': () =>
        vscode.commands.executeCommand('tackle.openTimeline', { project: context.project }),
    },
  };
}
