import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { installing } from './install';
import { isInstalled, projectFor, type Target } from './target';
import { updatingAll } from './update';

export async function preview(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (project)
    await previewOperation(services, isInstalled(project) ? updatingAll(project) : installing(project));
}
