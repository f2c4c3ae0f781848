import { factsOf, fieldsOf, textOf } from '../../../analysis/inventory/fields';
import type { Definition, Inventory } from '../../../analysis/inventory/model';
import { errorsIn } from '../../../analysis/rules/check';
import { plainValue } from '../../../formats/tree';
import { capabilityOf, toolIn, toolKindOf } from '../../../hosts';
import type { Host } from '../../../hosts/host';
import type { PortingLimits } from '../../../hosts/porting';
import { Refusal } from '../../../platform/errors';
import { asFields } from '../../../platform/unknown';
import { definitionPath, placeFor } from '../places';
import { refusalFor } from '../settings';
import { instructionsOf, keysLeftOut, portableName, renaming, validateCopy, type Copy } from './copy';

const CHANGING_WORK = ['shell', 'edit', 'write'];

export function copyAgent(inventory: Inventory, agent: Definition, host: Host): Copy {
  // A misspelt key may be a limit that the copy would lack.
  const fault = errorsIn(agent, inventory).find(({ hooks }) => !hooks);
  if (fault) throw refusalFor(inventory, fault);
  const { keys, textKey } = factsOf(agent);
  const porting = capabilityOf(agent.host, 'porting');
  const fields = asFields(plainValue(fieldsOf(agent)));
  const original = porting.limitsOf(fields);
  const { limits, lost, widened } = carry(original, host);
  const onlyReads = original.tools?.every((tool) => !CHANGING_WORK.includes(toolKindOf(tool) ?? ''));
  const name = portableName(agent);
  const description = textOf(agent, 'description') ?? agent.place.declared?.description ?? '';
  const instructions = instructionsOf(agent);
  if (!instructions) throw new Refusal('This agent has no instructions to copy.');
  const text = capabilityOf(host, 'porting').agentText({
    name,
    description,
    instructions,
    onlyReads,
    ...limits,
  });
  const place = placeFor(inventory, host, 'agents', agent.place.scope);
  const path = definitionPath(place, name);
  validateCopy(inventory, { kind: 'agent', name, root: path, path, text }, [{ host, place }]);

  const others = Object.keys(fields).filter(
    (key) => !['name', 'description', textKey, ...porting.limitKeys(fields)].includes(key),
  );
  const restraints = others.filter((key) => keys.get(key)?.restricts ?? porting.restraints?.includes(key));
  return {
    title: `Copy the agent ${agent.name} to ${host.title}`,
    changes: [{ kind: 'create', path, text }],
    open: path,
    lost: [
      ...renaming(agent, name),
      ...lost,
      ...keysLeftOut(others.filter((key) => !restraints.includes(key))),
    ],
    widened: [
      ...widened,
      ...restraints.map((key) => `${key} is left out, and no longer holds the agent back.`),
    ],
  };
}

/** A tool without an equal is left out, and so is one that is allowed only in part, as in `Bash(git *)`. */
function carry(
  { tools, maxTurns }: PortingLimits,
  host: Host,
): { limits: PortingLimits } & Pick<Copy, 'lost' | 'widened'> {
  const { title } = host;
  const { enforces } = capabilityOf(host, 'porting');
  const widened = [
    ...(tools && !enforces.includes('tools')
      ? [
          `${title} cannot limit an agent's tools. In place of only ${tools.join(', ') || 'none'}, it gets all that the session has, and can run commands and change files as far as the session may.`,
        ]
      : []),
    ...(maxTurns && !enforces.includes('maxTurns')
      ? [`${title} does not stop it after ${maxTurns} turns.`]
      : []),
  ];
  if (!tools || !enforces.includes('tools')) return { limits: { maxTurns }, lost: [], widened };
  const kept = [...new Set(tools.flatMap((tool) => toolIn(host, tool) ?? []))];
  const missing = tools.filter((tool) => !toolIn(host, tool));
  if (kept.length === 0)
    throw new Refusal(`${title} has none of this agent's tools, so the copy could do nothing.`);
  const lost =
    missing.length > 0
      ? [`It does not get these tools, which have no equal there: ${missing.join(', ')}.`]
      : [];
  return { limits: { tools: kept, maxTurns }, lost, widened };
}
