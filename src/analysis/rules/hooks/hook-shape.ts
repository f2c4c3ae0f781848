import { appendMember, replaceValue } from '../../../formats/json-edit';
import {
  itemsOf,
  memberOf,
  membersOf,
  plainValue,
  stringAt,
  treeAt,
  type ObjectTree,
  type Tree,
} from '../../../formats/tree';
import type { Shape } from '../../../hosts/hook-facts';
import { isFields, type Fields } from '../../../platform/unknown';
import type { Hook, InventoryFile } from '../../inventory/model';
import type { Fix, Problem, Rule } from '../rule';
import { unmetDemands } from './support/demands';
import { fix, inJson } from './support/fixes';
import { mismatches, type Mismatch } from './support/shapes';
import { hooksBy, isManifest, rootOf, totalLoss } from './support/table';

/** A mismatch, with the part of the table that the host drops for it at the least. */
type Fault = Mismatch & { readonly part: Tree };

export const hookShape: Rule = {
  id: 'hook-shape',
  *check(file) {
    const table = treeAt(rootOf(file), 'hooks');
    const { group } = file.host.hookFormat;
    if (file.place.format?.holds) return;
    if (!table || isNull(table) || (file.kind === 'settings' && file.problem)) return;
    if (table.type !== 'object') yield* notATable(file, table);
    if (!group) {
      yield* unmetDemands(file);
      return;
    }
    const { malformedCosts } = file.host.hookFacts;
    const costsFile = malformedCosts === 'file';
    const hooksOf = new Map([
      ...hooksBy(file, ({ event }) => event.value),
      ...hooksBy(file, ({ entry }) => entry),
      ...hooksBy(file, ({ handler }) => handler),
    ]);
    for (const { key, value } of membersOf(table)) {
      const event = file.host.hookFacts.events.get(key);
      if (!event || (isNull(value) && !costsFile)) continue;
      for (const { what, part, span, fixes, isMinor, lacks } of faultsOfEvent(file, key, value, group)) {
        if (malformedCosts === 'hook' && !event.matcher && span === treeAt(part, 'matcher')) continue;
        // To such a host, an entry without handlers is only an empty one.
        const isTotal = event.strict ?? (costsFile && !isMinor && lacks !== 'hooks');
        const { loss, hooks } = isTotal ? totalLoss(file) : partialLoss(file, hooksOf.get(part));
        yield {
          severity: hooks?.length === 0 ? 'warning' : 'error',
          stops: true,
          span,
          fixes,
          hooks,
          message: `${loss}: ${what}.`,
        };
      }
    }
  },
};

function isNull(tree: Tree): boolean {
  return tree.type === 'scalar' && tree.value === null;
}

function partialLoss(file: InventoryFile, hooks: readonly Hook[] = []): ReturnType<typeof totalLoss> {
  return { loss: `${file.host.title} skips ${hooks.length > 1 ? 'these hooks' : 'this hook'}`, hooks };
}

function* notATable(file: InventoryFile, table: Tree): Iterable<Problem> {
  const isEmpty = table.type === 'array' && table.items.length === 0;
  // A plugin's manifest may name its hooks files here.
  if (
    file.kind !== 'agent' &&
    (isEmpty || (file.place.kind === 'hooks' && stringAt(table)) || isManifest(file))
  )
    return;
  const { malformedCosts } = file.host.hookFacts;
  const isTotal =
    malformedCosts === 'strict'
      ? file.kind !== 'settings' || table.type === 'array'
      : malformedCosts === 'file';
  const loss = isTotal ? totalLoss(file).loss : `${file.host.title} ignores this`;
  const message = `${loss}: "hooks" must be an object with a list under the name of each event.`;
  yield { severity: 'error', stops: isTotal && file.kind !== 'skill', span: table, message };
}

function* faultsOfEvent(file: InventoryFile, name: string, entries: Tree, shape: Shape): Iterable<Fault> {
  if (entries.type === 'object' && file.host.hookFacts.takesLoneEntry)
    yield* faultsOfGroup(file, entries, shape);
  else if (entries.type !== 'array') {
    const fixes = rewrite(file, 'Put it in a list', entries, [asGroup(plainValue(entries))]);
    yield {
      part: entries,
      span: entries,
      what: `"${name}" must be a list of { matcher, hooks } entries`,
      fixes,
    };
  }
  for (const entry of itemsOf(entries)) yield* faultsOfGroup(file, entry, shape);
}

function* faultsOfGroup(file: InventoryFile, group: Tree, shape: Shape): Iterable<Fault> {
  if (
    !memberOf(group, 'hooks') &&
    (stringAt(group) ?? memberOf(group, 'type') ?? memberOf(group, 'command'))
  ) {
    const fixes = rewrite(file, 'Wrap it in a "hooks" list', group, asGroup(plainValue(group)));
    yield {
      part: group,
      span: group,
      what: 'a handler belongs in the "hooks" list of an entry, not right under its event',
      fixes,
      isMinor: group.type === 'object',
    };
    return;
  }
  for (const mismatch of mismatches(file, 'the entry', group, shape))
    yield {
      ...mismatch,
      part: group,
      fixes: [...(mismatch.fixes ?? []), ...groupFixes(file, group, mismatch)],
    };
  for (const handler of itemsOf(treeAt(group, 'hooks')))
    for (const mismatch of faultsOfHandler(file, handler)) yield { ...mismatch, part: handler };
}

function groupFixes(file: InventoryFile, group: Tree, { span }: Mismatch): Fix[] {
  const [matcher, handlers] = [treeAt(group, 'matcher'), treeAt(group, 'hooks')];
  if (span === handlers && handlers.type === 'object')
    return rewrite(file, 'Put it in a list', handlers, [plainValue(handlers)]);
  const names = span === matcher ? itemsOf(matcher).map((item) => stringAt(item)) : [];
  if (!matcher || names.length === 0 || names.includes(undefined)) return [];
  return rewrite(file, 'Join the names with |', matcher, names.join('|'));
}

function faultsOfHandler(file: InventoryFile, handler: Tree): Iterable<Mismatch> {
  const { handlers } = file.host.hookFacts;
  const shape = handlers.get(stringAt(handler, 'type') ?? '');
  if (shape) return mismatches(file, 'the handler', handler, shape);
  if (stringAt(handler) !== undefined) {
    const fixes = rewrite(file, 'Make it a command handler', handler, asHandler(stringAt(handler)));
    return [{ span: handler, what: 'a handler must be an object with "type" and "command"', fixes }];
  }
  if (handler.type === 'object' && !memberOf(handler, 'type') && memberOf(handler, 'command'))
    return [{ span: handler, what: 'the handler needs "type"', fixes: addType(file, handler) }];
  const keys = new Map([['type', { types: ['string'] as const, values: [...handlers.keys()] }]]);
  return mismatches(file, 'the handler', handler, { types: ['object'], keys, required: ['type'] });
}

function addType(file: InventoryFile, handler: ObjectTree): Fix[] {
  const edit = inJson(file, () => appendMember(file.source.text, handler, 'type', 'command'));
  return fix(file, 'Add "type": "command"', edit);
}

function rewrite(file: InventoryFile, title: string, tree: Tree, value: unknown): Fix[] {
  return fix(
    file,
    title,
    inJson(file, () => replaceValue(file.source.text, tree, value)),
  );
}

function asGroup(entry: unknown): Fields {
  if (isFields(entry) && 'hooks' in entry) return entry;
  const { matcher, ...handler } = asHandler(entry);
  return { matcher, hooks: [handler] };
}

function asHandler(handler: unknown): Fields {
  return { type: 'command', ...(isFields(handler) ? handler : { command: handler }) };
}
