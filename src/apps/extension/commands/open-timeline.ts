import type { Services } from '../services';
import { projectFor, type Target } from './target';

export async function openTimeline(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (project) services.timelines.open(project);
}
