import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainValue } from '../../formats/tree';
import { asFields } from '../../platform/unknown';
import { execute, type Execution } from '../../platform/processes/execute';
import type { RunRequest } from '../../hosts/simulator';
import type { Host } from '../../hosts/host';
import type { Inventory } from '../../analysis/inventory/model';
import { PLUGINS_READER } from '../../setup/plugin/files';

const SESSION = 'tackle-doctor';
const TIMEOUT_MS = 20_000;

/** Enough for any event to pass the filters in Tackle's commands, and to be read. */
const PROBE = {
  session_id: SESSION,
  prompt_id: SESSION,
  tool_name: 'Probe',
  tool_use_id: 'probe',
  tool_calls: [{ tool_name: 'Probe', tool_use_id: 'probe', tool_response: 'denied' }],
  trigger: 'manual',
  agent_type: PLUGINS_READER,
  status: 'failed',
};

/** Runs a handler as the host would: in its shell, with its variables and those of the settings. */
export async function runAsHook(
  inventory: Inventory,
  host: Host,
  request: Pick<RunRequest, 'event' | 'handler' | 'plugin'>,
): Promise<Execution> {
  const settings = inventory.files.flatMap((file) =>
    file.kind === 'settings' && file.host === host && !file.place.plugin
      ? [asFields(plainValue(file.root))]
      : [],
  );
  const input = { ...PROBE, hook_event_name: request.event, cwd: inventory.project };
  const scratch = mkdtempSync(join(tmpdir(), 'tackle-doctor-'));
  try {
    const invocation = host.simulator.invocation(
      { ...request, root: request.plugin?.root, input, settings, scratch },
      inventory,
    );
    const variables = { ...invocation.variables, TACKLE_PROBE: SESSION, TACKLE_DRY_RUN: '1' };
    return await execute({ ...invocation, variables, timeoutMs: TIMEOUT_MS });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
