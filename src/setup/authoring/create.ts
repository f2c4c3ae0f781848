import { join } from 'node:path';
import { SKILL_FILE } from '../../analysis/inventory/discover';
import { listingOf } from '../../analysis/inventory/listing';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import type { Finding, Fix } from '../../analysis/rules/rule';
import { shown } from '../../analysis/rules/shown';
import type { ScriptLanguage } from '../../hosts/authoring';
import type { Host, Scope } from '../../hosts/host';
import { markdown } from '../../hosts/markdown';
import { Refusal } from '../../platform/errors';
import { decode } from '../../platform/text-file';
import type { Fields } from '../../platform/unknown';
import { existingScript, EXTENSIONS, newScript } from './hook-script';
import { definitionPath, isOccupied, pathOfNamesake, placeFor, scriptsFolder, shellWordFor } from './places';
import { preflight } from './preflight';
import { addHook, changeSettings, documentWith } from './settings';

type Kind = Definition['kind'];

export interface Authored extends Fix {
  /** The file to show once the changes are made. */
  readonly open: string;
  /** What the user must then do in the host, if anything. */
  readonly nextStep?: string;
}

export interface NewDefinition {
  readonly scope: Scope;
  readonly name: string;
  readonly description: string;
}

export type NewHook = { readonly scope: Scope; readonly event: string; readonly matcher?: string } & (
  { readonly name: string; readonly language: ScriptLanguage } | { readonly script: string }
);

const MAX_NAME = 64;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Why `name` will not do, if it will not. A hook's name is that of its script. */
export function nameProblem(
  inventory: Inventory,
  host: Host,
  kind: Kind | 'hook',
  scope: Scope,
  name: string,
): string | undefined {
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name))
    return 'Use lowercase letters and digits, with single hyphens between them.';
  if (name.length > MAX_NAME) return `Use at most ${MAX_NAME} characters.`;
  if (RESERVED_ON_WINDOWS.test(name)) return `Windows allows no file named ${name}.`;
  if (kind !== 'hook' && host.definitionFacts[kind].builtIn.includes(name))
    return `${host.title} has a built-in ${kind} named ${name}.`;
  // Of namesakes in two scopes, the host uses only one.
  const taken =
    (kind === 'hook' ? undefined : pathOfNamesake(inventory, host, kind, name)) ??
    pathsFor(inventory, host, kind, scope, name).find((path) => isOccupied(inventory, path));
  return taken && `${shown(taken, inventory)} already has this name.`;
}

export function descriptionProblem(
  inventory: Inventory,
  host: Host,
  description: string,
): string | undefined {
  const { maxDescription = Infinity } = listingOf(host, inventory);
  if (description.trim() === '')
    return 'Say what it does and when to use it: the model chooses by this text.';
  return description.length > maxDescription ? `Use at most ${maxDescription} characters.` : undefined;
}

/** What the rules would say against this matcher. A blank one matches everything. */
export function matcherProblem(
  inventory: Inventory,
  host: Host,
  event: string,
  matcher: string,
): string | undefined {
  const findings = checkHook(inventory, host, 'user', event, entryFor(inventory, host, 'true', matcher));
  return findings.find(({ rule }) => rule.startsWith('matcher-'))?.message;
}

export function newSkill(inventory: Inventory, host: Host, skill: NewDefinition): Authored {
  const { name, description } = skill;
  const body = 'Write the steps to follow here. The model reads them when the skill starts.';
  return newDefinition(inventory, host, 'skill', skill, markdown({ name, description }, body));
}

/** Without `tools`, the agent gets all. */
export function newAgent(
  inventory: Inventory,
  host: Host,
  agent: NewDefinition & { readonly tools?: readonly string[] },
): Authored {
  const { name, description } = agent;
  const tools = agent.tools?.length ? agent.tools : undefined;
  const { porting } = host;
  if (!porting) throw new Refusal(`Tackle cannot write an agent for ${host.title}.`);
  if (tools && !porting.enforces.includes('tools'))
    throw new Refusal(`${host.title} cannot limit an agent's tools.`);
  const instructions = 'Carry out the task that you are given, and report what you found or did.';
  return newDefinition(
    inventory,
    host,
    'agent',
    agent,
    porting.agentText({ name, description, instructions, tools }),
  );
}

export function newHook(inventory: Inventory, host: Host, hook: NewHook): Authored {
  const { scope, event, matcher = '' } = hook;
  if (!host.hookFacts.events.has(event)) throw new Refusal(`${host.title} has no event named ${event}.`);
  refuse(matcherProblem(inventory, host, event, matcher));
  const place = placeFor(inventory, host, 'settings', scope);
  if (!('script' in hook)) refuse(nameProblem(inventory, host, 'hook', scope, hook.name));
  const { path, interpreter, changes, fixesRule } =
    'script' in hook ? existingScript(inventory, scope, hook.script) : newScript(inventory, host, hook);
  const command = [interpreter, shellWordFor(inventory, host, scope, path)].filter(Boolean).join(' ');
  const entry = entryFor(inventory, host, command, matcher);
  const faults = checkHook(inventory, host, scope, event, entry);
  refuse(faults.find(({ severity, rule }) => severity === 'error' && rule !== fixesRule)?.message);
  const wiring = changeSettings(inventory, place, (editor) => {
    if (!addHook(editor, host, event, entry))
      throw new Refusal(`${shown(place.path, inventory)} already has this hook.`);
  });
  return {
    title: `Add a ${event} hook`,
    changes: [...changes, ...wiring],
    open: path,
    nextStep: host.wiring.approval,
  };
}

function checkHook(inventory: Inventory, host: Host, scope: Scope, event: string, entry: Fields): Finding[] {
  const place = placeFor(inventory, host, 'settings', scope);
  return preflight(
    inventory,
    host,
    { place, name: event, path: place.path },
    documentWith(host, event, entry),
  );
}

function entryFor(
  { environment }: Inventory,
  { hookFormat }: Host,
  command: string,
  matcher: string,
): Fields {
  return hookFormat.build({
    ...(matcher.trim() && { matcher: matcher.trim() }),
    ...hookFormat.commandHandler(command, environment),
  }).entry;
}

function newDefinition(
  inventory: Inventory,
  host: Host,
  kind: Kind,
  { scope, name, description }: NewDefinition,
  text: string,
): Authored {
  refuse(nameProblem(inventory, host, kind, scope, name) ?? descriptionProblem(inventory, host, description));
  const place = placeFor(inventory, host, `${kind}s`, scope);
  const path = join(definitionPath(place, name), kind === 'skill' ? SKILL_FILE : '');
  refuse(preflight(inventory, host, { place, name, path }, text)[0]?.message);
  const source = decode(path, Buffer.from(text));
  const nextStep = inventory.setups.get(host)?.awaitsApproval?.({ kind, name, scope, source });
  return {
    title: `Add the ${kind} ${name}`,
    changes: [{ kind: 'create', path, text }],
    open: path,
    nextStep,
  };
}

function pathsFor(
  inventory: Inventory,
  host: Host,
  kind: Kind | 'hook',
  scope: Scope,
  name: string,
): string[] {
  if (kind === 'hook')
    return Object.values(EXTENSIONS).map((ending) =>
      join(scriptsFolder(inventory, host, scope), name + ending),
    );
  return [definitionPath(placeFor(inventory, host, `${kind}s`, scope), name)];
}

function refuse(problem: string | undefined): void {
  if (problem !== undefined) throw new Refusal(problem);
}
