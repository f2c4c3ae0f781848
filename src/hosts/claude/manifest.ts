// What the host asks of a plugin's manifest.
import { resolve } from 'node:path';
import type { TreePath } from '../../formats/tree';
import type { Disk } from '../../platform/disk';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import { NO_HOME } from '../host';
import type { CheckContext, ValueFault } from '../settings-format';
import { accepts, object, objectFrom, text } from '../shapes';
import shapes from './generated/shapes.json';

const DROPS = 'Claude Code drops this whole plugin, with its hooks, skills and agents';
const NAME = {
  ...text(),
  demand: { words: 'a name without spaces', isMet: (value: unknown) => /^[^ ]+$/.test(String(value)) },
};
const LOADABLE = object({ name: NAME, ...Object.fromEntries(objectFrom(shapes.manifest).keys) }, ['name']);
const VALID = objectFrom(shapes.validManifest);
const PATH_KEYS = [...VALID.keys].filter(([, { types, demand }]) => demand && types.includes('array'));

/** Whether `manifestFaults` may have something to say. */
export function isDoubtful(disk: Disk, root: string, manifest: unknown): boolean {
  const values = asFields(manifest);
  return (
    ![LOADABLE, VALID].every((shape) => accepts(shape, manifest)) ||
    'dependencies' in values ||
    missingPaths(disk, root, values).length > 0
  );
}

export function* manifestFaults(values: Fields, context: CheckContext): Iterable<ValueFault> {
  const { disk, environment, place, places } = context;
  yield { path: [], severity: 'error', stops: true, message: DROPS, shape: LOADABLE };
  for (const [key, shape] of VALID.keys)
    if (accepts(LOADABLE.keys.get(key), values[key]))
      yield {
        path: [key],
        severity: 'warning',
        message: 'Claude Code ignores this, and `claude plugin validate` rejects it',
        shape,
      };
  if (!place.plugin || !accepts(LOADABLE, values)) return;
  for (const path of missingPaths(disk, place.plugin.root, values))
    yield {
      path,
      severity: 'error',
      message: 'Claude Code loads nothing from this path: it does not exist.',
    };
  // Which plugins someone else has is not known.
  for (const [index, entry] of environment.home === NO_HOME ? [] : asList(values.dependencies).entries()) {
    const [name] = (asText(entry) ?? asText(asFields(entry).name) ?? '').split('@');
    if (name && !places.some(({ plugin }) => plugin?.name === name))
      yield {
        path: ['dependencies', index],
        severity: 'error',
        stops: true,
        message: `${DROPS}: it needs the plugin ${name}. Install and enable that.`,
      };
  }
}

function missingPaths(disk: Disk, root: string, values: Fields): TreePath[] {
  const isMissing = (path: unknown): boolean =>
    typeof path === 'string' && path.startsWith('./') && !disk.stat(resolve(root, path));
  return PATH_KEYS.flatMap(([key]): TreePath[] =>
    isMissing(values[key])
      ? [[key]]
      : asList(values[key]).flatMap((path, index) => (isMissing(path) ? [[key, index]] : [])),
  );
}
