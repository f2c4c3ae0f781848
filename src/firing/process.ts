import { execute as executeJob, type Execution } from '../processes/execute';
import type { Invocation } from '../hosts/firing';

export { MAX_OUTPUT_BYTES, type Execution } from '../processes/execute';

/** Runs a hook to its end. A timeout or `signal` ends it, with all that it has started. */
export async function execute(invocation: Invocation, signal?: AbortSignal): Promise<Execution> {
  const execution = await executeJob(invocation, signal);
  return { ...execution, mishap: execution.mishap && `the hook ${execution.mishap}` };
}
