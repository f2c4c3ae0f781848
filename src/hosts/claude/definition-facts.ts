import type { DefinitionFacts } from '../definition-facts';

export const definitionFacts: DefinitionFacts = { version: '2.1.358' };
