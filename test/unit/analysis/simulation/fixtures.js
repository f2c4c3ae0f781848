import { Disk } from '../../../../src/platform/disk.ts';
import { hooksOf } from '../../../../src/analysis/simulation/hook.ts';
import { samplePayload } from '../../../../src/analysis/simulation/payload.ts';
import { runHook } from '../../../../src/analysis/simulation/run.ts';
import { scan } from '../../../../src/analysis/inventory/scan.ts';

export const SETTINGS = '.claude/settings.json';

export const inventoryOf = ({ project, environment }) => scan({ project, environment, disk: new Disk() });

/** An entry with one command handler. */
export const entry = (command, { matcher, ...more } = {}) => ({
  matcher,
  hooks: [{ type: 'command', command, ...more }],
});

export const oneHook = (event, command, more) => ({
  [SETTINGS]: { hooks: { [event]: [entry(command, more)] } },
});

/** A skill or an agent. JSON is YAML too. */
export function definition(fields) {
  const lines = Object.entries({ description: 'Reviews code.', ...fields }).map(
    ([key, value]) => `${key}: ${JSON.stringify(value, null, 2).replaceAll('\n', '\n  ')}`,
  );
  return `---\n${lines.join('\n')}\n---\nReview it.\n`;
}

/** Runs the sandbox's first hook, on its sample unless a payload is given. */
export function runFirst(sandbox, { payload, signal } = {}) {
  const inventory = inventoryOf(sandbox);
  const [item] = hooksOf(inventory);
  return runHook(inventory, item, payload ?? samplePayload(inventory, item), signal);
}

export function firstSample(sandbox) {
  const inventory = inventoryOf(sandbox);
  return JSON.parse(samplePayload(inventory, hooksOf(inventory)[0]));
}
