import { dismissFailure } from '../../activity/failures';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import type { Target } from './target';

export function dismissNotice({ projects }: Services, target?: Target): void {
  requireTrust();
  if (target?.notice?.failure) dismissFailure(target.notice.failure);
  projects.refresh();
}
