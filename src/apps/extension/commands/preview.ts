import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { previewInstall } from './install';
import { isInstalled, projectFor, type Target } from './target';
import { updatingAll } from './update';

export async function preview(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (!project) return;
  if (isInstalled(project)) await previewOperation(services, updatingAll(project));
  else await previewInstall(services, project.context);
}

/** The button in the title bar of a preview. */
export function applyPreview({ previews }: Services): Promise<void> {
  return previews.accept();
}
