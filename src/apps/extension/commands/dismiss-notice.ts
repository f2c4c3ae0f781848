import { dismissFailure } from '../../../sessions/activity/failures';
import type { Services } from '../services';
import type { Target } from './target';

export function dismissNotice({ projects }: Services, target?: Target): void {
  if (target?.notice?.failure) dismissFailure(target.notice.failure);
  projects.refresh();
}
