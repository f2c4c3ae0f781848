import type { Envelope } from '../../hosts/envelope';
import * as workflow from '../../packs/workflow/host-events';
import { inPack, noteFailure } from './script';
import { treeOf } from './tree';

export const runSessionHooks = inPack('workflow', (event: Envelope) =>
  workflow.runSessionHooks(event, treeOf(event)).catch(noteFailure),
);
export const workflowNews = inPack('workflow', workflow.findingsFor);
