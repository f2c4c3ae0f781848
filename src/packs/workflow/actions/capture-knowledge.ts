import { join } from 'node:path';
import { NOTES_FILES } from '../../../platform/layout';
import { isProse } from '../../context/files/kinds';
import { listed } from '../../tasks/session/wording';
import { NO_TASK, skipped, type Action } from '../action';

export const captureKnowledge: Action = ({ project, task, disk }) => {
  if (!task) return NO_TASK;
  if (task.type !== 'spike' && task.type !== 'research')
    return skipped('It is not a spike or research task.');
  const notes = NOTES_FILES.find((name) => disk.isFile(join(project, name))) ?? NOTES_FILES[0];
  const written = task.files.filter(isProse);
  const folder = disk.isFolder(join(project, 'doc')) ? 'doc' : 'docs';
  const doc =
    written.length > 0
      ? `See that ${listed(written)} says`
      : `Write a doc, such as ${folder}/${task.name.replace(/^t-\w+-/, '')}, on`;
  return {
    status: 'success',
    message: `${doc} what this ${task.type} found and decided. A short note in ${notes ?? ''} reaches every later session.`,
  };
};
