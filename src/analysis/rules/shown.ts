import { isInside, projectRelative } from '../../platform/paths';
import type { Inventory } from '../inventory/model';

/** A path as a message shows it: from the project, from `~`, or else whole. */
export function shown(path: string, { project, environment: { home } }: Inventory): string {
  if (isInside(project, path)) return projectRelative(project, path) || path;
  return isInside(home, path) ? `~/${projectRelative(home, path)}` : path;
}
