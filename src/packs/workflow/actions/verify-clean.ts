import { count } from '../../../platform/text';
import { gitStatus } from '../../../platform/git/status';
import { routine, skipped, type Action } from '../action';
import { listed } from '../wording';

export const verifyClean: Action = ({ project }) => {
  const dirty = gitStatus(project)?.dirty;
  if (!dirty) return skipped('This project is not in a git repository, or git could not read it.');
  if (dirty.length === 0) return routine('Nothing is uncommitted.');
  return {
    status: 'warning',
    message: `There is uncommitted work in ${count(dirty.length, 'file')}: ${listed(dirty)}.`,
  };
};
