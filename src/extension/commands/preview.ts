import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { installing } from './install';
import { isInstalled, projectFor, type Target } from './target';
import { updatingAll } from './update';

export async function preview(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  const operation = project && (isInstalled(project) ? updatingAll(project) : await installing(project));
  if (operation) await previewOperation(services, operation);
}
