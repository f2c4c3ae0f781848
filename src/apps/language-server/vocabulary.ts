import { activeOf } from '../../analysis/inventory/definitions';
import { factsOf, textOf } from '../../analysis/inventory/fields';
import type { Definition, Inventory, InventoryFile } from '../../analysis/inventory/model';
import { stringAt } from '../../formats/tree';
import type { Shape } from '../../hosts/hook-facts';
import type { Cursor } from './cursor';
import { touches } from './positions';

/** A name that may stand at a cursor. */
export interface Term {
  readonly name: string;
  readonly kind: 'key' | 'event' | 'tool' | 'skill' | 'agent' | 'variable' | 'value' | 'boolean';
  readonly description?: string;
  /** The file that defines it. */
  readonly definition?: Definition;
}

/** Completion offers these terms, hover explains one, and go to definition follows one. */
export function termsAt(cursor: Cursor, file: InventoryFile, inventory: Inventory): Term[] {
  const [top, ...below] = cursor.keys;
  const holdsHooks = file.kind === 'settings' || factsOf(file).keys.has('hooks');
  if (top === 'hooks' && holdsHooks) return hookTerms({ ...cursor, keys: below }, file, inventory);
  if (file.kind === 'settings') {
    const hooks: Term = { name: 'hooks', kind: 'key', description: 'What runs on each event.' };
    return top === undefined && cursor.at === 'key' ? [hooks] : [];
  }
  const { keys } = file.host.definitionFacts[file.kind];
  if (top === undefined) return described('key', keys);
  const facts = below.length === 0 ? keys.get(top) : undefined;
  if (facts?.valueType === 'tools') return tools(file);
  if (facts?.valueType === 'agent') return definitions('agent', file, inventory);
  if (facts?.valueType === 'skills') return definitions('skill', file, inventory);
  return (facts?.values ?? []).map((name) => ({ name, kind: 'value', description: facts?.description }));
}

function hookTerms({ keys, at, word }: Cursor, file: InventoryFile, inventory: Inventory): Term[] {
  const { events, handlers, variables } = file.host.hookFacts;
  const { group, keysToHandler } = file.host.hookFormat;
  const [event, ...below] = keys;
  const isInHandler = keysToHandler.every((key, index) => below[index] === key);
  const handlerKey = isInHandler ? below[keysToHandler.length] : undefined;
  const hook = file.hooks.find(({ handler }) => touches(handler, word.start));
  const handler = handlers.get(stringAt(hook?.handler, 'type') ?? 'command');
  if (at === 'key') {
    if (event === undefined) return described('event', events);
    if (group && below.length === 0) return described('key', group.keys);
    return isInHandler && handlerKey === undefined && handler ? described('key', handler.keys) : [];
  }
  if (below[0] === 'matcher') return matcherTerms(event ?? '', file, inventory);
  if (handlerKey === 'type') return described('value', handlers);
  if (handlerKey === 'if') return tools(file);
  if (handlerKey === 'model')
    return (file.host.definitionFacts.models?.aliases ?? []).map((name) => ({ name, kind: 'value' }));
  if (/\$\{?$/.test(file.source.text.slice(word.start - 2, word.start))) {
    return Array.from(variables.set, ([name, description]) => ({ name, kind: 'variable', description }));
  }
  return valuesOf(handler?.keys.get(handlerKey ?? ''));
}

function matcherTerms(event: string, file: InventoryFile, inventory: Inventory): Term[] {
  const { matcher, aboutCall } = file.host.hookFacts.events.get(event) ?? {};
  if (!matcher) return [];
  if (aboutCall) return tools(file);
  if (matcher.subject.includes('agent')) return definitions('agent', file, inventory);
  return matcher.values.map((name) => ({ name, kind: 'value', description: `The ${matcher.subject}.` }));
}

function valuesOf(shape: Shape | undefined): Term[] {
  if (shape?.types.includes('boolean')) return ['true', 'false'].map((name) => ({ name, kind: 'boolean' }));
  return (shape?.values ?? []).map((name) => ({ name, kind: 'value', description: shape?.description }));
}

function tools({ host }: InventoryFile): Term[] {
  return Array.from(host.hookFacts.tools, ([name, description]) => ({ name, kind: 'tool', description }));
}

function definitions(kind: Definition['kind'], { host }: InventoryFile, inventory: Inventory): Term[] {
  const active = activeOf(kind, host, inventory);
  const builtIn = host.definitionFacts[kind].builtIn.filter((name) => !active.has(name));
  return [
    ...Array.from(active, ([name, definition]) => ({
      name,
      kind,
      definition,
      description: textOf(definition, 'description'),
    })),
    ...builtIn.map((name) => ({ name, kind, description: `Comes with ${host.title}.` })),
  ];
}

function described(kind: Term['kind'], facts: ReadonlyMap<string, { description?: string }>): Term[] {
  return Array.from(facts, ([name, { description }]) => ({ name, kind, description }));
}
