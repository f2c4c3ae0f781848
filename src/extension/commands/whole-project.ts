import * as vscode from 'vscode';
import { planInstall } from '../../components/install';
import { planUninstall } from '../../components/uninstall';
import { planUpdate } from '../../components/update';
import type { Project } from '../projects';
import { previewOperation, runOperation, type Operation } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

export async function install(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, (each) => !isInstalled(each));
  if (!project) return;
  const question = target?.ask ? `Install Tackle's components in ${project.name}?` : undefined;
  await runOperation(services, { ...installing(project), question });
}

export async function updateAll(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (project) await runOperation(services, updating(project));
}

export async function preview(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (project)
    await previewOperation(services, isInstalled(project) ? updating(project) : installing(project));
}

export async function uninstall(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (!project) return;
  await runOperation(services, {
    context: project.context,
    plan: planUninstall,
    verb: 'Uninstall',
    question: `Uninstall Tackle's components from ${project.name}?`,
    done: "Tackle's components are uninstalled.",
  });
}

function installing({ context }: Project): Operation {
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

function updating({ context }: Project): Operation {
  return { context, plan: planUpdate, verb: 'Update All', done: "Tackle's components are up to date." };
}
