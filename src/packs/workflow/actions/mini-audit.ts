import { gitStatus } from '../../../platform/git/status';
import { filesOf, skipped, type Action } from '../action';
import { auditFor } from '../findings';

export const miniAudit: Action = (context) => {
  const { project, subject, board } = context;
  const files = subject ? filesOf(subject, board) : (gitStatus(project)?.dirty ?? []);
  return files.length > 0 ? auditFor(context, files) : skipped('No file has changed.');
};
