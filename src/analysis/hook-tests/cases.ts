// The cases in .tackle/tests.
import { isAbsolute, join, normalize } from 'node:path';
import { asTyped } from '../../formats/as-typed';
import { itemsOf, membersOf, plainValue, type Member, type Tree } from '../../formats/tree';
import { isBlank, plainName, Reader, type Fault } from '../../formats/yaml-reader';
import { MAX_YAML_LENGTH, yamlOf } from '../../formats/yaml-tree';
import { HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import { OUTCOMES, type CallSpec, type HookOutcome } from '../../hosts/simulator';
import { perContent, type Disk } from '../../platform/disk';
import type { Source, Span } from '../../platform/text';
import { asFields } from '../../platform/unknown';
import { nearest } from '../rules/nearest';
import { isTool, KNOWN_TOOLS, parseCall, writesFile } from '../simulation/call';
import { occurrencesOn, titleOf, type Scenario } from '../simulation/scenario';

export interface TestCase extends Scenario {
  readonly name: string;
  readonly source: Source;
  readonly span: Span;
  readonly expect: HookOutcome;
  /** Text that must reach the model. */
  readonly message?: string;
  /** What files must hold afterwards. */
  readonly expectFiles: ReadonlyMap<string, string>;
  /** Unset for each host that the project has. */
  readonly hosts?: readonly Host[];
}

export interface TestFile {
  readonly path: string;
  /** Those without a fault. */
  readonly cases: readonly TestCase[];
  readonly faults: readonly Fault[];
}

export const CASE_KEYS = {
  name: 'What the case shows.',
  call: 'A tool call, such as Bash(git push) or Edit(src/app.ts). Each host gets it in its own terms.',
  content: 'The text that the call writes to its file.',
  event: 'One event, such as Stop, in place of all the events of a call.',
  payload: "Fields of the hooks' input, in place of the sample's.",
  files: 'Files to set up first: each path with its content.',
  expect: 'The outcome that each host must come to.',
  message: 'Text that must reach the model.',
  'expect-files': 'What files must hold afterwards: each path with its content.',
  hosts: 'The hosts to try. By default, each that the project has.',
};

export const KNOWN_EVENTS = new Map(
  Object.values(HOSTS)
    .toReversed()
    .flatMap(({ hookFacts }) => [...hookFacts.events]),
);

const MAX_DEPTH = 5;

export function isTestFile(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

/** The file at `path`, or those in and below that folder, in the order of their names. */
export function readTestFiles(disk: Disk, path: string, depth = 0): TestFile[] {
  if (disk.isFolder(path))
    return depth > MAX_DEPTH
      ? []
      : disk.list(path).flatMap((name) => readTestFiles(disk, join(path, name), depth + 1));
  const file = isTestFile(path) ? disk.read(path) : undefined;
  if (!file) return [];
  return ['text' in file ? parseOnce(file) : unread({ path, text: '' }, `This file ${file.problem}.`)];
}

export function parseTestFile(source: Source): TestFile {
  const yaml = source.text.length > MAX_YAML_LENGTH ? undefined : yamlOf(source.text);
  if (!yaml || yaml.tooLong)
    return unread(source, "This file is over Tackle's limit of 64 KB. Split it in two.");
  const {
    root,
    errors: [error],
  } = yaml;
  if (error) return unread(source, `This is not valid YAML: ${error.message}.`, error);
  if (!isBlank(root) && root.type !== 'array')
    return unread(source, 'This file must be a list of cases, each starting with "- name:".', root);
  const reader = new CaseReader(source);
  const cases = itemsOf(root).flatMap((item) => (isBlank(item) ? [] : (reader.read(item) ?? [])));
  return { path: source.path, cases, faults: reader.faults };
}

const parseOnce = perContent(parseTestFile);

function unread(source: Source, message: string, { start, end }: Span = { start: 0, end: 0 }): TestFile {
  return { path: source.path, cases: [], faults: [{ source, span: { start, end }, message }] };
}

class CaseReader extends Reader {
  read(tree: Tree): TestCase | undefined {
    const { source, faults } = this;
    const known = faults.length;
    const keys = this.table(tree, 'A case', Object.keys(CASE_KEYS) as (keyof typeof CASE_KEYS)[]);
    const head = membersOf(tree)[0]?.keySpan ?? tree;
    const call = this.call(keys.get('call'), keys.get('content'));
    const event = this.event(keys.get('event'), keys.has('call'));
    const payload = keys.get('payload')?.value;
    if (!isBlank(payload) && payload.type !== 'object')
      this.complain(payload, 'payload must be made of "key: value" lines.');
    const scenario = {
      call,
      event,
      payload: asFields(plainValue(payload)),
      files: this.files(keys.get('files')),
    };
    const expect = this.value(keys.get('expect'), `one of ${OUTCOMES.join(', ')}`, (text) =>
      OUTCOMES.find((each) => each === plainName(text)),
    );
    const rest = {
      name: this.text(keys.get('name')) ?? titleOf(scenario),
      message: this.text(keys.get('message')),
      expectFiles: this.files(keys.get('expect-files')),
      hosts: this.hosts(keys.get('hosts')?.value, scenario),
    };
    if (faults.length > known) return undefined;
    if (!call && !event) this.complain(head, 'This case needs a call, such as Bash(git push), or an event.');
    else if (!expect) this.complain(head, `This case needs expect: one of ${OUTCOMES.join(', ')}.`);
    else return { ...scenario, ...rest, expect, source, span: { start: tree.start, end: tree.end } };
    return undefined;
  }

  private text(member: Member | undefined): string | undefined {
    const whole =
      member?.value.type === 'scalar'
        ? { ...member, value: asTyped(this.source.text, member.value) }
        : member;
    return this.value(whole, 'text', (text) => text)?.trim() || undefined;
  }

  private call(member: Member | undefined, contentMember: Member | undefined): CallSpec | undefined {
    const text = this.text(member);
    const content = this.value(contentMember, 'text', (each) => each);
    const call = text === undefined ? undefined : { ...parseCall(text), content };
    if (member && call?.tool.includes('('))
      this.complain(member.value, 'This call lacks its closing ")". If it holds " #", put it in quotes.');
    else if (member && call && !isTool(call.tool))
      this.complain(
        member.value,
        `No host has a tool "${call.tool}". ${suggestion(call.tool, KNOWN_TOOLS) ?? 'Write a call as Bash(git push).'}`,
      );
    else if (contentMember && !(call && writesFile(call)))
      this.complain(
        contentMember.keySpan,
        'content needs a call that writes a file, such as Write(notes.md).',
      );
    return call;
  }

  private event(member: Member | undefined, hasCall: boolean): string | undefined {
    const event = this.text(member);
    if (!member || event === undefined) return undefined;
    const facts = KNOWN_EVENTS.get(event);
    if (!facts)
      this.complain(
        member.value,
        `No host has an event "${event}". ${suggestion(event, KNOWN_EVENTS.keys()) ?? ''}`.trim(),
      );
    else if (hasCall && !facts.aboutCall)
      this.complain(member.value, `${event} is about no tool call. Remove call.`);
    return event;
  }

  private files(member: Member | undefined): Map<string, string> {
    const tree = member?.value;
    if (!isBlank(tree) && tree.type !== 'object')
      this.complain(tree, `${member?.key ?? ''} must be made of "path: content" lines.`);
    return new Map(
      membersOf(tree).map((file) => {
        if (isAbsolute(file.key) || /^(\.\.?([\\/]|$)|~\/|$)/.test(normalize(file.key)))
          this.complain(file.keySpan, 'A path must name a file in the project, from its top folder.');
        return [file.key, this.value(file, 'text. Put it in quotes', (text) => text) ?? ''];
      }),
    );
  }

  private hosts(tree: Tree | undefined, scenario: Scenario): Host[] | undefined {
    if (isBlank(tree)) return undefined;
    const items = tree.type === 'array' ? tree.items : [tree];
    if (items.length === 0) this.complain(tree, 'Name a host, or remove hosts.');
    const hosts = items.flatMap((item) => {
      const host = Object.values(HOSTS).find(({ id }) => id === plainName(String(plainValue(item))));
      if (!host)
        this.complain(
          item,
          `Choose hosts from ${Object.keys(HOSTS).join(', ')}, as in [${Object.keys(HOSTS).slice(0, 2).join(', ')}].`,
        );
      else if (occurrencesOn(host, scenario).length === 0)
        this.complain(item, `${host.title} has no such tool or event.`);
      return host ?? [];
    });
    return [...new Set(hosts)];
  }
}

function suggestion(name: string, known: Iterable<string>): string | undefined {
  const meant = nearest(name, known);
  return meant && `Did you mean "${meant}"?`;
}
