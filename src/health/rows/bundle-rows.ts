import type { Inventory } from '../../analysis/inventory/model';
import { listedItems } from '../../analysis/inventory/readers';
import { projectRelative } from '../../platform/paths';
import { discoverBeside, MAX_VIEWED_FOLDERS } from '../check/discovery';
import type { itemRow } from './item-row';
import type { Health, Notice } from './model';
import { fileNotices } from './notices';

const CUT_SHORT: Notice = {
  kind: 'file',
  severity: 'warning',
  title: 'Too many folders to search them all',
  message: `Plugins and collections past the first ${MAX_VIEWED_FOLDERS.toLocaleString('en')} folders have no rows. Open a smaller folder, or list what is generated in a .gitignore.`,
};

/** The plugins, collections and nested projects beside a project's own setup. They do not run here, so they have no records. */
export function bundleHealthOf(own: Inventory, rowOf: typeof itemRow): Pick<Health, 'rows' | 'notices'> {
  const { shares, isCutShort } = discoverBeside(own);
  const bundled = shares.flatMap(({ bundle, ...share }) => (bundle ? { bundle, ...share } : []));
  return {
    rows: bundled.flatMap(({ bundle: { kind, folder }, files, inventory }) => {
      const bundle = { kind, folder: projectRelative(own.project, folder) };
      return listedItems(files, inventory).map((item) => {
        const row = rowOf(item, inventory);
        return { ...row, id: `${bundle.folder || '.'}/${row.id}`, bundle };
      });
    }),
    notices: [
      ...bundled.flatMap((share) => fileNotices(own.project, share)),
      ...(isCutShort ? [CUT_SHORT] : []),
    ],
  };
}
