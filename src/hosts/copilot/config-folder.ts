import { join } from 'node:path';
import type { Environment } from '../../platform/environment';

export function configFolder({ home, variables }: Pick<Environment, 'home' | 'variables'>): string {
  return variables.COPILOT_HOME || join(home, '.copilot');
}

export function sessionsFolder(environment: Pick<Environment, 'home' | 'variables'>): string {
  return join(configFolder(environment), 'session-state');
}
