import { planReset } from '../../../setup/components/reset';
import { runOperation } from '../run-plan';
import type { Services } from '../services';
import { rowFor, type Target } from './target';

export async function reset(services: Services, target?: Target): Promise<void> {
  const { context, row } = (await rowFor(services, target, 'reset', 'Reset which component?')) ?? {};
  if (!context || !row) return;
  await runOperation(services, {
    context,
    plan: () => planReset(context, row.id),
    verb: 'Reset',
    question: `Replace your edits to ${row.id} with the shipped version? Tackle keeps a copy of yours.`,
    done: `${row.id} is as it was shipped.`,
  });
}
