import { basename, dirname, join } from 'node:path';
import { scan } from '../../analysis/inventory/scan';
import { COMPONENTS, type Component } from './catalogue';
import type { SetupContext } from './context';

interface User {
  readonly path: string;
  readonly text: string;
}

/**
 * The components without which a skill or agent that stays would break, each with the file that needs it.
 * An uninstall would delete those that are `going`, while other hosts go on using those that are `staying`.
 */
export function stillNeeded(
  context: SetupContext,
  going: readonly Component[],
  staying: readonly Component[],
): Map<Component, string> {
  const { project, disk } = context;
  const pathOf = (component: Component): string => join(project, component.path);
  const ignored = new Set([...going, ...staying].map(pathOf));
  const users: User[] = [
    ...scan(context).files.flatMap(({ kind, place, source }) =>
      kind !== 'settings' && place.scope === 'project' ? source : [],
    ),
    // An edit may have left it in a state that no host loads, and that its user means to mend.
    ...COMPONENTS.flatMap((each) => (isDefinition(each) ? (disk.readText(pathOf(each)) ?? []) : [])),
  ].filter(({ path }) => !ignored.has(path));

  const needed = new Map<Component, string>();
  // The list grows as it is walked: a skill needs the agent, which needs its guard.
  for (const user of users) {
    for (const component of going.filter((each) => !needed.has(each) && needs(user, each, pathOf(each)))) {
      needed.set(component, user.path);
      if (isDefinition(component)) users.push(...[disk.readText(pathOf(component)) ?? []].flat());
    }
  }
  return needed;
}

function isDefinition({ kind }: Component): boolean {
  return kind === 'skill' || kind === 'agent';
}

function needs(user: User, { id, kind, path: name }: Component, path: string): boolean {
  switch (kind) {
    case 'agent':
      // Each host has agents of its own, beside its skills.
      return (
        user.path.startsWith(dirname(dirname(path))) &&
        new RegExp(`^agent: *["']?${id}\\b`, 'm').test(user.text)
      );
    case 'script':
      return (
        user.text.includes(name) ||
        (user.path.startsWith(dirname(path)) && user.text.includes(basename(path)))
      );
    case 'hook':
      return user.text.includes(name);
    case 'file':
      return basename(user.path) === 'SKILL.md' && dirname(dirname(path)) === dirname(user.path);
    case 'skill':
      return false;
  }
}
