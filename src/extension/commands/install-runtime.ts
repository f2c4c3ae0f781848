import { placeRuntime, runtimeState } from '../../components/runtime';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { projectFor, type Target } from './target';

export async function installRuntime(services: Services, target?: Target): Promise<void> {
  requireTrust();
  const project = await projectFor(services, target);
  if (project && runtimeState(project.context) !== 'current') placeRuntime(project.context);
  services.projects.refresh();
}
