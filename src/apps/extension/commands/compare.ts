import { comparisonOf } from '../../../setup/components/compare';
import type { Services } from '../services';
import { rowFor, type Target } from './target';

export async function compare(services: Services, target?: Target): Promise<void> {
  const { context, row } = (await rowFor(services, target, 'compare', 'Compare which component?')) ?? {};
  if (!context || !row) return;
  const { template, differences } = comparisonOf(context, row.id);
  for (const { path, shipped } of differences.length > 0
    ? differences
    : [{ path: row.path, shipped: template.text }]) {
    await services.previews.compareWithShipped(path, { text: shipped, version: template.version });
  }
}
