import { placeRuntime, runtimeState } from '../../../setup/components/runtime';
import type { Services } from '../services';
import { projectFor, type Target } from './target';

export async function installRuntime(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (project && runtimeState(project.context) !== 'current') placeRuntime(project.context);
  services.projects.refresh();
}
