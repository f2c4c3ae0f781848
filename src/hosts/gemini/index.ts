import { claude } from '../claude';
import type { Host } from '../host';
import { wiring } from './wiring';

export const gemini: Host = {
  ...claude,
  id: 'gemini',
  title: 'Gemini CLI',
  folder: '.gemini',
  wiring,
  packaging: { ...claude.packaging, declaredPlugin: () => [], undeclared: () => [] },
  survey: () => ({ places: [], trusted: true, switchedOffBy: () => undefined }),
};
