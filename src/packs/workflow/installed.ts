import { join } from 'node:path';
import { jsonValue } from '../../formats/json';
import type { ProjectContext } from '../../hosts/host';
import { Refusal } from '../../platform/errors';
import { LOCK_FILE } from '../../platform/layout';
import { asFields, asList } from '../../platform/unknown';

export function hasWorkflow({ project, disk }: Pick<ProjectContext, 'project' | 'disk'>): boolean {
  const lock = jsonValue(disk.readText(join(project, LOCK_FILE))?.text ?? '');
  return asList(asFields(lock).packs).includes('workflow');
}

export function requireWorkflow(context: ProjectContext): void {
  if (!hasWorkflow(context))
    throw new Refusal('The workflow pack is not installed here. `tackle install --pack workflow` adds it.');
}
