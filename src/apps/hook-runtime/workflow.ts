// The bundle that workflow.cjs loads. docs/reference/hook-scripts.md describes these functions to users.
import { join } from 'node:path';
import * as workflow from '../../packs/workflow/host-events';
import { noteFailure } from './handle';
import { inPack } from './packs';

export { handle, observe, replace } from './handle';

export const runSessionHooks = inPack('workflow', (event) =>
  workflow.runSessionHooks(event, join(__dirname, 'cli.cjs')).catch(noteFailure),
);
export const workflowNews = inPack('workflow', workflow.findingsFor);
