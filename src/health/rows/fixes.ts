import { isDeepStrictEqual } from 'node:util';
import { allFindingsIn, asConfigured } from '../../analysis/rules/check';
import type { Finding, Fix } from '../../analysis/rules/rule';
import { remarkOf, type Remark } from '../../analysis/status/remark';
import type { ProjectContext } from '../../hosts/host';
import { pathsOf } from '../../platform/file-change';
import { isInside } from '../../platform/paths';
import { inventoryAround } from '../check/around';

/** The fixes of a row's reason, worked out anew on the files as `context` has them. */
export function fixesFor(context: ProjectContext, { fixable, location }: Remark): Fix[] {
  const inventory = fixable && inventoryAround(context, fixable.file);
  if (!inventory) return [];
  const fixes = inventory.files
    .filter(({ source }) => source.path === fixable.file)
    .flatMap((file) => asConfigured(allFindingsIn(file, inventory), inventory))
    .filter((each) => each.rule === fixable.rule && isDeepStrictEqual(remarkOf(each).location, location))
    .flatMap((finding) => fixesWithin(context.project, finding));
  return [...new Map(fixes.map((fix) => [fix.title, fix])).values()];
}

/** The user's own hooks run scripts in their home folder. A fix of any other file may not lead out of the project. */
export function fixesWithin(project: string, { fixes = [], file }: Finding): readonly Fix[] {
  return file.place.scope === 'user'
    ? fixes
    : fixes.filter(({ changes }) => changes.flatMap(pathsOf).every((path) => isInside(project, path)));
}
