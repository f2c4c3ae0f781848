import { planUninstall } from '../../../setup/components/uninstall';
import { runOperation } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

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
