import { claude } from '../claude';
import type { Host } from '../host';
import { wiring } from './wiring';

export const codex: Host = {
  ...claude,
  id: 'codex',
  title: 'Codex CLI',
  folder: '.codex',
  wiring,
  packaging: { ...claude.packaging, declaredPlugin: () => [], undeclared: () => [] },
  survey: () => ({ places: [], trusted: true, switchedOffBy: () => undefined }),
};
