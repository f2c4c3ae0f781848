import { gitStatus } from '../../../platform/git/status';
import { filesOf, skipped, type Action } from '../action';
import { auditFor } from '../findings';

export const miniAudit: Action = (turn) => {
  const { project, subject, board } = turn;
  const files = subject ? filesOf(subject, board) : (gitStatus(project)?.dirty ?? []);
  return files.length > 0 ? auditFor(turn, files) : skipped('No file has changed.');
};
