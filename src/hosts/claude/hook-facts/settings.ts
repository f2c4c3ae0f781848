import type { ValueFault } from '../../settings-format';
import { objectFrom } from '../../shapes';
import shapes from '../generated/shapes.json';

export const settings = objectFrom(shapes.settings);

const ignorable = objectFrom(shapes.ignoredSettings);

export function ignoredValues(): ValueFault[] {
  return [{ path: [], severity: 'warning', message: 'Claude Code ignores this setting', shape: ignorable }];
}
