import type { Fix } from '../../analysis/rules/rule';
import { applyChanges } from '../../platform/apply-changes';
import { pathsOutside } from '../../platform/change-guards';
import { pathsOf } from '../../platform/file-change';
import { isInside } from '../../platform/paths';
import type { Authored } from '../../setup/authoring/create';
import type { SetupContext } from '../../setup/components/context';
import { notify, reveal } from './notify';
import { agreesTo } from './run-plan';
import type { Services } from './services';
import { saveFiles, withUnsaved } from './unsaved';

/** Carries out what the user asked for, which may well be in their home folder, and shows the file in `open`. */
export async function runFix(
  { projects }: Services,
  context: SetupContext,
  makeFix: (current: SetupContext) => Fix & Partial<Authored>,
): Promise<void> {
  const { project } = context;
  const { changes } = makeFix(withUnsaved(context));
  await saveFiles(changes.flatMap((change) => (change.kind === 'copy' ? change.from : pathsOf(change))));
  // Once more, since saving may have formatted a file.
  const fix = makeFix(withUnsaved(context));
  const links = pathsOutside(project, fix.changes).filter((path) => isInside(project, path));
  if (!(await agreesTo(project, links))) return;
  applyChanges({ project, mayLeave: true }, fix.changes);
  projects.refresh();
  if (fix.nextStep) notify('warning', fix.nextStep);
  if (fix.open) await reveal({ file: fix.open });
}
