import { destination, isInside, leavesProject, projectRelative } from '../base/paths';
import { applyFix, pathsOf } from '../check/apply-fix';
import type { Context } from '../components/context';
import type { Fix } from '../rules/rule';
import { reveal } from './notify';
import { agreesTo, refuseUnsaved, requireTrust } from './run-plan';
import type { Services } from './services';

/** Carries out what the user asked for, which may well be in their home folder, and shows the file in `open`. */
export async function runFix(
  { projects }: Services,
  context: Context,
  fix: Fix & { open?: string },
): Promise<void> {
  requireTrust();
  const { project } = context;
  const paths = fix.changes.flatMap(pathsOf);
  refuseUnsaved(context, paths);
  const links = paths.filter((path) => isInside(project, path) && leavesProject(project, path));
  if (!(await agreesTo(links.map((path) => `${projectRelative(project, path)} → ${destination(path)}`))))
    return;
  applyFix({ ...context, mayLeave: true }, fix);
  projects.refresh();
  if (fix.open) await reveal({ file: fix.open, line: 1, column: 1 });
}
