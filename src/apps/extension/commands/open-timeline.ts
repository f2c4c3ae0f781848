import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

export async function openTimeline(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (project) services.timelines.open(project);
}
