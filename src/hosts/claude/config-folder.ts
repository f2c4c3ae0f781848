import { join, resolve } from 'node:path';
import type { Environment } from '../../platform/environment';

export function configFolder({ home, variables }: Environment): string {
  return resolve(variables.CLAUDE_CONFIG_DIR || join(home, '.claude'));
}
