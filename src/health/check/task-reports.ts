import { isIgnored } from '../../analysis/rules/config';
import type { ProjectContext } from '../../hosts/host';
import { frontmatterOf, memberFor } from '../../packs/tasks/frontmatter';
import { cycleFault, linkFaults, type LinkFault } from '../../packs/tasks/links';
import { readBoard, taskPath } from '../../packs/tasks/read';
import type { BadFile, Task } from '../../packs/tasks/task';
import type { Report } from './report';

/** Task files that cannot be read, and links between tasks that a hand edit or a merge has broken. */
export function taskReports(context: ProjectContext): Report[] {
  const { project, disk } = context;
  const board = readBoard(context);
  const sourceOf = (file: Task | BadFile): Report['source'] =>
    disk.readText(taskPath(project, file)) ?? { path: taskPath(project, file), text: '' };
  const unread = board.badFiles.map((file): Report => ({
    rule: 'task',
    severity: 'error',
    message: `This task is left out. ${file.message}`,
    source: sourceOf(file),
    span: file.span,
    hosts: [],
  }));
  const stuck = board.stuck();
  const links = board.tasks.flatMap((task) => {
    const cycle = stuck.has(task) && task.blockedBy.length > 0 && cycleFault(task, board);
    const faults: LinkFault[] = [
      ...linkFaults(task, board),
      ...(cycle ? [{ field: 'blockedBy' as const, message: cycle }] : []),
    ];
    return faults.map(({ field, message }): Report => {
      const source = sourceOf(task);
      const span = memberFor(frontmatterOf(source.text)?.root, field)?.value ?? { start: 0, end: 0 };
      return { rule: 'task', severity: 'warning', message, source, span, hosts: [] };
    });
  });
  return [...unread, ...links].filter(({ source }) => !isIgnored(source.path, context));
}
