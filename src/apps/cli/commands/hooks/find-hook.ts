import { basename, extname, resolve } from 'node:path';
import { findItem } from '../../../../analysis/inventory/identity';
import { eventOf, type HookItem } from '../../../../analysis/inventory/item';
import type { Inventory } from '../../../../analysis/inventory/model';
import { hooksOf } from '../../../../analysis/simulation/hook';
import { healthOf } from '../../../../health/rows/health';
import { locate } from '../../../../platform/text';
import { COMPONENTS } from '../../../../setup/components/catalogue';
import type { SetupContext } from '../../../../setup/components/context';
import { startsScript } from '../../../../setup/components/entries';

/** The hooks that `name` may stand for: `file:line`, an event, a script, or an id from `tackle status`. */
export function findHooks(name: string, inventory: Inventory, context: SetupContext): HookItem[] {
  const all = hooksOf(inventory);
  const readings = [atLine, onEvent, withScript].map((reading) => all.filter(reading(name, inventory)));
  return readings.find((hooks) => hooks.length > 0) ?? all.filter(withId(name, inventory, context));
}

type Test = (item: HookItem) => boolean;

export function onEvent(name: string): Test {
  return (item) => [item.hook.event.key, eventOf(item)].includes(name);
}

/** Any line of the handler will do. */
function atLine(name: string, { project }: Inventory): Test {
  const [, path = '', line] = /^(.+):(\d+)$/.exec(name) ?? [];
  const paths = [resolve(path), resolve(project, path)];
  return ({ file: { source }, hook: { handler } }) =>
    paths.includes(source.path) &&
    locate(source, handler.start).line <= Number(line) &&
    Number(line) <= locate(source, handler.end - 1).line;
}

function withScript(name: string, { project }: Inventory): Test {
  const paths = [resolve(name), resolve(project, name)];
  const isNamed = (script: string | undefined): boolean =>
    script !== undefined &&
    (paths.includes(script) || [basename(script), basename(script, extname(script))].includes(name));
  // One of Tackle's may share its command with others.
  const component = COMPONENTS.find(({ kind, path }) => kind === 'hook' && isNamed(resolve(project, path)));
  return ({ hook: { script, launches } }) =>
    isNamed(script) || launches.some((launch) => component && startsScript(launch, project, component));
}

/** A component's row stands for every hook that starts its script. */
function withId(id: string, inventory: Inventory, context: SetupContext): Test {
  const row = healthOf(context).rows.find((each) => each.id === id);
  if (row?.component) return ({ hook }) => hook.script === row.path;
  const item = row?.identity && findItem(inventory, row.identity);
  return ({ hook }) => hook === item?.hook;
}
