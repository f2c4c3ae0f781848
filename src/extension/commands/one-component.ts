import { Refusal } from '../../base/errors';
import { projectRelative } from '../../base/paths';
import { componentNamed } from '../../components/catalogue';
import type { Context } from '../../components/context';
import type { Plan } from '../../components/plan';
import { planReset } from '../../components/reset';
import { templateOf } from '../../components/template';
import { planDisable, planEnable } from '../../components/toggle';
import { planUpdate } from '../../components/update';
import type { RowAction } from '../health/actions';
import { reveal } from '../notify';
import { runOperation, type Operation } from '../run-plan';
import type { Services } from '../services';
import { rowFor, type Target } from './target';

export const update = changing(
  'update',
  (context, id) => planUpdate(context, [id]),
  (id) => ({ verb: 'Update', done: `${id} is up to date.` }),
);

export const enable = changing('enable', planEnable, (id) => ({
  verb: 'Enable',
  done: `${id} is switched on.`,
}));

export const disable = changing('disable', planDisable, (id) => ({
  verb: 'Disable',
  done: `${id} is switched off.`,
}));

export const reset = changing('reset', planReset, (id) => ({
  verb: 'Reset',
  question: `Replace your edits to ${id} with the shipped version? Tackle keeps a copy of yours.`,
  done: `${id} is as it was shipped.`,
}));

export async function compare(services: Services, target?: Target): Promise<void> {
  const { context, row } = (await rowFor(services, target, 'compare')) ?? {};
  if (context && row)
    await services.previews.compareWithShipped(row.path, templateOf(context, componentNamed(row.id)));
}

export async function openScript(services: Services, target?: Target): Promise<void> {
  const { context, row } = (await rowFor(services, target, 'openScript')) ?? {};
  if (!context || !row) return;
  if (!context.disk.isFile(row.path))
    throw new Refusal(`${projectRelative(context.project, row.path)} does not exist.`);
  await reveal({ file: row.path, line: 1, column: 1 });
}

function changing(
  action: RowAction,
  plan: (context: Context, id: string) => Plan,
  words: (id: string) => Pick<Operation, 'verb' | 'question' | 'done'>,
): (services: Services, target?: Target) => Promise<void> {
  return async (services, target) => {
    const { context, row } = (await rowFor(services, target, action)) ?? {};
    if (context && row)
      await runOperation(services, { context, plan: () => plan(context, row.id), ...words(row.id) });
  };
}
