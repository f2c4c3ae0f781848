import assert from 'node:assert/strict';
import { errorsIn } from '../../../src/analysis/rules/check.ts';
import { askCodex, runCodex } from '../../support/codex.js';
import { runGemini } from '../../support/gemini.js';
import { inventoryIn } from '../../support/inventory.js';

export const mapped = (cases, pairOf) =>
  Object.fromEntries(Object.entries(cases).map(([name, value]) => pairOf(name, value)));

/** The paths of the skills and agents in which Tackle finds an error for this host. */
export function faultedFor(host, sandbox) {
  const inventory = inventoryIn(sandbox);
  return inventory.files
    .filter((file) => file.host.id === host && errorsIn(file, inventory).length > 0)
    .map(({ source }) => source.path);
}

/** Asserts that Tackle faults exactly the cases that the host does not take, and that both kinds occur. */
export function assertAgreement(names, { isFaulted, isTaken }) {
  const dropped = names.filter((name) => !isTaken(name));
  assert.deepEqual(names.filter(isFaulted), dropped);
  assert.ok(dropped.length > 0 && dropped.length < names.length);
}

export const skillsInCodex = (sandbox) =>
  askCodex(sandbox, async (ask) => (await ask('skills/list', { cwds: [sandbox.project] })).data[0].skills);

/** All that Codex tells a model that is offered the agents at once. */
export async function toldByCodex(sandbox) {
  const { requests } = await runCodex(sandbox, { args: ['-m', 'gpt-6.3-astra'] });
  return JSON.stringify(requests[0]);
}

export const toldByGemini = async (sandbox) =>
  JSON.stringify((await runGemini(sandbox)).requests[0].systemInstruction);
