import type { Command } from 'commander';
import { findItem } from '../../../analysis/inventory/identity';
import type { Item } from '../../../analysis/inventory/item';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import { placeOf } from '../../../analysis/simulation/hook';
import { healthOf } from '../../../health/rows/health';
import type { Row } from '../../../health/rows/model';
import { planOf } from '../../../setup/authoring/plan';
import { canSwitch, switchOff, switchOn } from '../../../setup/authoring/toggle';
import { COMPONENTS } from '../../../setup/components/catalogue';
import type { SetupContext } from '../../../setup/components/context';
import type { Plan } from '../../../setup/components/plan';
import { planDisable, planEnable } from '../../../setup/components/toggle';
import { planCommand, runPlan, type PlanOptions } from '../run-plan';
import { findHooks } from './hooks/find-hook';
import { wrongUsage } from './hooks/usage';

const WAYS = {
  enable: { result: 'on again', component: planEnable, other: switchOn },
  disable: { result: 'off', component: planDisable, other: switchOff },
};

type Way = keyof typeof WAYS;

export const enable = (program: Command): void => addSwitch(program, 'enable');
export const disable = (program: Command): void => addSwitch(program, 'disable');

function addSwitch(program: Command, way: Way): void {
  planCommand(program, way)
    .description(`switch anyone's hook, skill or agent ${WAYS[way].result}`)
    .argument('<name>', "its id in `tackle status`, or a hook's script or file:line")
    .action((name: string, options: PlanOptions) =>
      runPlan(options, (context) => planSwitch(context, way, name)),
    );
}

function planSwitch(context: SetupContext, way: Way, name: string): Plan {
  const { component, other } = WAYS[way];
  if (COMPONENTS.some(({ id }) => id === name)) return component(context, name);
  const inventory = scan(context);
  const named = findNamed(name, inventory, context);
  const due = named.filter(({ row }) => row.actions.includes(way));
  // Where none can be switched, the first one's refusal says why.
  const chosen = due.length > 0 ? due : named.slice(0, 1);
  const plan = planOf(context.project, ...chosen.map(({ item }) => other(inventory, item)));
  const notes = named
    .filter(({ item }) => !canSwitch(inventory, item))
    .map(
      ({ row }) =>
        `Warning: the hook at ${placeOf(row.location, context.project)} has no safe switch, and stays as it is.`,
    );
  return { ...plan, notes: [...plan.notes, ...notes] };
}

/** One item, or all the hooks that run one script. */
function findNamed(name: string, inventory: Inventory, context: SetupContext): { row: Row; item: Item }[] {
  const all = healthOf(context).rows.flatMap((row) => {
    const item = !row.component && row.identity && findItem(inventory, row.identity);
    return item ? { row, item } : [];
  });
  const hooks = new Set<unknown>(findHooks(name, inventory, context).map(({ hook }) => hook));
  const found = [
    all.filter(({ row }) => row.id === name),
    all.filter(({ row, item }) => (item.hook ? hooks.has(item.hook) : row.name === name)),
  ].find((each) => each.length > 0);
  if (!found) return wrongUsage(`No hook, skill or agent is called ${name}. \`tackle status\` lists them.`);
  const script = found[0]?.item.hook?.script;
  if (found.length === 1 || (script && found.every(({ item }) => item.hook?.script === script))) return found;
  const rows = found.map(({ row }) => `${row.id} (${placeOf(row.location, context.project)})`);
  return wrongUsage(`${name} could mean several. Name one of these: ${rows.join(', ')}.`);
}
