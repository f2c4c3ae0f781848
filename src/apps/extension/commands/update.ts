import { planUpdate } from '../../../setup/components/update';
import type { Project } from '../projects';
import { runOperation, type Operation } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, rowFor, type Target } from './target';

export async function updateAll(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (project) await runOperation(services, updatingAll(project));
}

export async function update(services: Services, target?: Target): Promise<void> {
  const { context, row } = (await rowFor(services, target, 'update', 'Update which component?')) ?? {};
  if (!context || !row) return;
  await runOperation(services, {
    context,
    plan: () => planUpdate(context, [row.id]),
    verb: 'Update',
    done: `${row.id} is up to date.`,
  });
}

export function updatingAll({ context }: Project): Operation {
  return { context, plan: planUpdate, verb: 'Update All', done: "Tackle's components are up to date." };
}
