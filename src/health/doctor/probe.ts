import { basename } from 'node:path';
import { eventOf, type HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { executeHook, runnableOf, type RunnableHook } from '../../analysis/simulation/execute-hook';
import { jsonValue } from '../../formats/json';
import type { Execution } from '../../platform/processes/execute';
import { count } from '../../platform/text';
import { asFields } from '../../platform/unknown';
import { RUNNER } from '../../setup/components/catalogue';
import { PLUGINS_READER } from '../../setup/plugin/files';
import { failed, passed, type Check } from './check';

const SESSION = 'tackle-doctor';
const TIMEOUT_MS = 20_000;

/** Enough for any event to pass the filters in Tackle's commands, and to be read. */
const PAYLOAD = {
  session_id: SESSION,
  prompt_id: SESSION,
  tool_name: 'Probe',
  tool_use_id: 'probe',
  tool_calls: [{ tool_name: 'Probe', tool_use_id: 'probe', tool_response: 'denied' }],
  trigger: 'manual',
  agent_type: PLUGINS_READER,
  status: 'failed',
};

export interface Probed {
  readonly item: HookItem;
  readonly name: string;
  /** What to do if no event gets through. */
  readonly fix: string;
}

/** Runs a hook on a made-up event, which Tackle's runtime answers without recording it. */
export function probe(inventory: Inventory, hook: RunnableHook): Promise<Execution> {
  const input = { ...PAYLOAD, hook_event_name: hook.event, cwd: inventory.project };
  return executeHook(inventory, hook, input, { variables: { TACKLE_PROBE: SESSION }, timeoutMs: TIMEOUT_MS });
}

/** Sends an event through each hook's command, one at a time, and sees whether it reaches the runtime. */
export async function probeCheck(inventory: Inventory, hooks: readonly Probed[]): Promise<Check> {
  const silent: Probed[] = [];
  const answers = new Map<HookItem['hook'], unknown>();
  for (const probed of hooks) {
    const { item, name } = probed;
    if (!answers.has(item.hook)) {
      const { stdout, exitCode } = await probe(inventory, runnableOf(item));
      answers.set(item.hook, exitCode === 0 && asFields(jsonValue(stdout)).probed);
    }
    const answer = answers.get(item.hook);
    // Each script that shares a command answers under its own name.
    const isShared = item.hook.script?.endsWith(basename(RUNNER.path));
    if (!(isShared ? asFields(answer)[`${name}.cjs`] : answer)) silent.push(probed);
  }
  const [first] = silent;
  if (hooks.length === 0) return failed('probe', 'No command is wired.', 'Run `tackle update`.');
  if (!first)
    return passed('probe', `An event reached the runtime through each of ${count(answers.size, 'command')}.`);
  const which =
    silent.length === hooks.length
      ? 'any command'
      : silent.map(({ name, item }) => `${name} on ${eventOf(item)}`).join(', ');
  return failed('probe', `No event got through ${which}.`, `Fix the other failures, or else ${first.fix}.`);
}
