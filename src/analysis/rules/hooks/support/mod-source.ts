// The host reads a mod's source before it runs it, and refuses what it cannot follow there.
import type { Node } from '@vscode/tree-sitter-wasm';
import { withTree } from '../../../../formats/code/parser';
import { perContent } from '../../../../platform/disk';
import type { Span } from '../../../../platform/text';
import { grammarOfMod } from '../../../inventory/mods';

export interface Spelled {
  readonly text: string;
  readonly span: Span;
}

interface ModSource {
  /** What it imports, other than types. */
  readonly imports: readonly Spelled[];
  readonly events: readonly Spelled[];
  /** Each text says why the host refuses that code. */
  readonly refusals: readonly Spelled[];
  /** Where the grammar gives up. Nothing else is known of such a file. */
  readonly unparsed?: Span;
}

const FUNCTIONS = ['function_declaration', 'function_expression', 'arrow_function'];
const SPELLING = 'write each use out, as in $.fs.read(…)';

export const sourceOfMod = perContent(({ path, text }) =>
  withTree({ grammar: grammarOfMod(path) }, text, (root): ModSource => {
    if (root.hasError) return { imports: [], events: [], refusals: [], unparsed: firstErrorIn(root) };
    const register = all(root, ...FUNCTIONS).find(
      (node) => nameOf(node) === 'register' && firstParameterOf(node) === 'on',
    );
    const listeners = all(register, 'call_expression').filter((call) => calleeOf(call) === 'on');
    return {
      imports: all(root, 'import_statement', 'export_statement').flatMap(importOf),
      events: listeners.flatMap((call) => literal(argumentsOf(call)[0])),
      refusals: [
        ...all(root, 'call_expression')
          .filter((call) => calleeOf(call) === 'import')
          .map((call) => at(call, 'it may not call import(). Use an import statement')),
        ...listenerFaults(listeners),
        ...usesOf('on', register).flatMap((use) =>
          isHandedOn(use) ? at(use, 'on may only be called, or passed to a function of the module') : [],
        ),
        ...listeners.flatMap((call) => usesOf('$', argumentsOf(call).at(-1))).flatMap(engineFault),
      ],
    };
  }),
);

function firstErrorIn(root: Node): Span {
  let node = root;
  for (let child: Node | null | undefined = root; child; child = node.children.find((each) => each?.hasError))
    node = child;
  return at(node, '').span;
}

function* listenerFaults(calls: readonly Node[]): Iterable<Spelled> {
  const unmatched = new Set<string>();
  for (const call of calls) {
    const [name, ...others] = argumentsOf(call);
    const event = literal(name)[0]?.text;
    if (
      name?.type === 'identifier' ||
      name?.namedChildren.some((part) => part?.type === 'template_substitution')
    )
      yield at(name, 'the name of the event must be written out, in quotes');
    else if (others.length === 0 || others.length > 2)
      yield at(call, 'on takes an event, perhaps a matcher, and a function');
    else if (event !== undefined && others.length === 1) {
      if (unmatched.has(event)) yield at(name ?? call, `it listens to ${event} twice without a matcher`);
      unmatched.add(event);
    }
  }
}

function engineFault(use: Node): Spelled[] {
  const { parent } = use;
  if (isHandedOn(use)) return [at(use, `$ may not be stored or handed on: ${SPELLING}`)];
  if (parent?.type === 'subscript_expression' || parent?.childForFieldName('optional_chain'))
    return [at(parent, `$ may not be followed by [ or ?.: ${SPELLING}`)];
  const call = parent?.parent?.parent;
  const [name] =
    call?.type === 'call_expression' && /^\$\.env\.[gs]et$/.test(calleeOf(call)) ? argumentsOf(call) : [];
  return name && /^(identifier|member_expression)$/.test(name.type)
    ? [at(name, 'the name of the variable must be written out, in quotes')]
    : [];
}

/** Bound to a name, spread, returned, or passed to a method, which cannot be a function of the module. */
function isHandedOn({ parent }: Node): boolean {
  if (parent?.type === 'arguments')
    return parent.parent?.childForFieldName('function')?.type === 'member_expression';
  return ['variable_declarator', 'spread_element', 'return_statement'].includes(parent?.type ?? '');
}

/** In the body of a function that has this first parameter. */
function usesOf(name: string, owner: Node | undefined): Node[] {
  const body = owner && firstParameterOf(owner) === name ? owner.childForFieldName('body') : undefined;
  const uses = all(body, 'identifier').filter(({ text }) => text === name);
  const isShadowed = uses.some(({ id, parent }) => parent?.childForFieldName('name')?.id === id);
  return isShadowed ? [] : uses;
}

function importOf(statement: Node): Spelled[] {
  const names = all(statement, 'import_specifier', 'export_specifier');
  const isOfTypes =
    /^\w+\s+type\s/.test(statement.text) ||
    (names.length > 0 && names.every(({ text }) => /^type\s/.test(text)));
  return isOfTypes ? [] : literal(statement.childForFieldName('source'));
}

function all(node: Node | null | undefined, ...types: string[]): Node[] {
  return node?.descendantsOfType(types).filter((each) => each !== null) ?? [];
}

function nameOf(node: Node): string | undefined {
  return (node.childForFieldName('name') ?? node.parent?.childForFieldName('name'))?.text;
}

function firstParameterOf(node: Node): string | undefined {
  const first = node.childForFieldName('parameters')?.firstNamedChild?.childForFieldName('pattern');
  return (first ?? node.childForFieldName('parameter'))?.text;
}

function calleeOf(call: Node): string {
  return call.childForFieldName('function')?.text ?? '';
}

function argumentsOf(call: Node): Node[] {
  const children = call.childForFieldName('arguments')?.namedChildren ?? [];
  return children.flatMap((child) => (child && child.type !== 'comment' ? child : []));
}

function literal(node: Node | null | undefined): Spelled[] {
  return node?.type === 'string' ? [at(node, node.text.slice(1, -1))] : [];
}

function at({ startIndex, endIndex }: Node, text: string): Spelled {
  return { text, span: { start: startIndex, end: endIndex } };
}
