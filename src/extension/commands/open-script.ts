import { reveal } from '../notify';
import type { Services } from '../services';
import type { Target } from './target';

export async function openScript(_: Services, target?: Target): Promise<void> {
  if (target?.row) await reveal({ file: target.row.path, line: 1, column: 1 });
}
