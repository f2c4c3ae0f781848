import { gitStatus } from '../../../platform/git/status';
import { count } from '../../../platform/text';
import { listed } from '../../tasks/session/wording';
import { routine, skipped, type Action, type ActionOutcome } from '../action';

export const verifyClean: Action = ({ project }) => reportUncommitted(gitStatus(project)?.dirty);

export function reportUncommitted(dirty: readonly string[] | undefined): ActionOutcome {
  if (!dirty) return skipped('This project is not in a git repository, or git could not read it.');
  if (dirty.length === 0) return routine('Nothing is uncommitted.');
  return {
    status: 'warning',
    message: `There is uncommitted work in ${count(dirty.length, 'file')}: ${listed(dirty)}.`,
  };
}
