import type { Host } from '../host';
import { definitionFacts } from './definition-facts';
import { simulator } from './simulator';
import { hookFacts, projectVariables } from './hook-facts';
import { porting } from './porting';
import { survey } from './survey';
import { wiring } from './wiring';

export const gemini: Host = {
  id: 'gemini',
  title: 'Gemini CLI',
  folder: '.gemini',
  sharedFolder: '.agents',
  hookFacts,
  definitionFacts,
  simulator,
  wiring,
  porting,
  survey,
  hookVariables: projectVariables,
};
