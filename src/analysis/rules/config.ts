// The `check` section of a project's configuration: which files to pass over, and each rule's severity.
import { braceExpand, Minimatch } from 'minimatch';
import { join } from 'node:path';
import { itemsOf, membersOf, stringAt, treeAt, type Member, type Tree } from '../../formats/tree';
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml-tree';
import type { ProjectContext } from '../../hosts/host';
import { perContent } from '../../platform/disk';
import { CONFIG_FILE } from '../../platform/layout';
import { isInside, projectRelative } from '../../platform/paths';
import type { Source, Span } from '../../platform/text';
import { RULES } from './index';
import { nearest } from './nearest';
import type { Severity } from './rule';

export const CHECK_KEYS = {
  ignore: 'Globs for the files and folders that get no diagnostics.',
  rules: "Sets a rule's severity, or switches it off.",
};
const KEYS = Object.keys(CHECK_KEYS);
export const LEVELS = ['off', 'info', 'warning', 'error'] as const;
const MAX_GLOB_LENGTH = 500;
const MAX_ALTERNATIVES = 100;
const MAX_WILDCARDS_IN_NAME = 4;
const START: Span = { start: 0, end: 0 };

type Level = (typeof LEVELS)[number];

export interface ConfigProblem {
  readonly path: string;
  readonly source: Source;
  readonly span: Span;
  readonly severity: Severity;
  readonly message: string;
}

interface Glob {
  readonly pattern: Minimatch;
  /** Set for `!glob`, which takes back what the globs above it ignore. */
  readonly isException: boolean;
}

interface Config {
  readonly globs: readonly Glob[];
  readonly levels: ReadonlyMap<string, Level>;
  readonly problems: readonly ConfigProblem[];
}

type Complain = (span: Span, message: string, severity?: Severity) => void;

const NO_CONFIG: Config = { globs: [], levels: new Map(), problems: [] };

/** What is wrong in the configuration. The rest of it still applies. */
export function configProblems(context: ProjectContext): readonly ConfigProblem[] {
  return configOf(context).problems;
}

/** The levels that the configuration sets, by rule. */
export function ruleLevels(context: ProjectContext): ReadonlyMap<string, Level> {
  return configOf(context).levels;
}

export function isIgnored(path: string, context: ProjectContext): boolean {
  const { globs } = configOf(context);
  const root = rootOf(context);
  if (globs.length === 0 || !isInside(root, path)) return false;
  const steps = projectRelative(root, path).split('/');
  const fileAndFolders = steps.map((_, index) => steps.slice(0, index + 1).join('/'));
  const deciding = globs.findLast(({ pattern }) => fileAndFolders.some((name) => pattern.match(name)));
  return deciding?.isException === false;
}

function rootOf({ project, outerProject }: ProjectContext): string {
  return outerProject ?? project;
}

function configOf(context: ProjectContext): Config {
  const file = context.disk.read(join(rootOf(context), CONFIG_FILE));
  if (!file) return NO_CONFIG;
  return 'text' in file ? parseConfig(file) : unread({ path: file.path, text: '' }, file.problem);
}

function unread(source: Source, reason: string): Config {
  const message = `This file ${reason}, so none of it applies.`;
  return { ...NO_CONFIG, problems: [{ path: source.path, source, span: START, severity: 'error', message }] };
}

const parseConfig = perContent((source): Config => {
  const { path, text } = source;
  if (text.length > MAX_YAML_LENGTH) return unread(source, "is over Tackle's limit of 64 KB");
  const problems: ConfigProblem[] = [];
  const complain: Complain = ({ start, end }, message, severity = 'error') =>
    problems.push({ path, source, span: { start, end }, severity, message });

  // YAML ends a line at a bare carriage return too, and the library does not.
  const { root, errors, tooLong } = parseYaml({
    text: text.replace(/\r(?!\n)/g, '\n'),
    origin: (offset) => offset,
  });
  if (errors[0]) complain(errors[0], `This is not valid YAML: ${errors[0].message}.`);
  if (tooLong) {
    const alias = /(?<=[\s[,])\*[\w-]+/.exec(text);
    const span = alias ? { start: alias.index, end: alias.index + alias[0].length } : START;
    complain(span, "The aliases in this file expand past Tackle's limit of 64 KB. Write the values out.");
  }

  const expect = (tree: Tree | undefined, type: Tree['type'], message: string): Tree | undefined => {
    const isBlank = !tree || (tree.type === 'scalar' && tree.value === null);
    if (!isBlank && tree.type !== type) complain(tree, message);
    return tree;
  };
  expect(root, 'object', 'This file must be made of "key: value" lines.');
  const check = expect(treeAt(root, 'check'), 'object', 'check must be a table with ignore and rules.');
  const ignore = expect(treeAt(check, 'ignore'), 'array', 'ignore must be a list of globs.');
  const rules = expect(treeAt(check, 'rules'), 'object', 'rules must be a table of "rule: severity" lines.');
  for (const member of membersOf(check).filter(({ key }) => !KEYS.includes(key)))
    complain(member.keySpan, unknown('key', member, KEYS), 'warning');
  return {
    globs: itemsOf(ignore).flatMap((item) => readGlob(item, complain)),
    levels: new Map(membersOf(rules).flatMap((member) => readLevel(member, complain))),
    problems: problems.sort((a, b) => a.span.start - b.span.start),
  };
});

function readGlob(item: Tree, complain: Complain): Glob[] {
  const written = stringAt(item) ?? '';
  const glob = written.replaceAll('\\', '/').replace(/^!?(\.?\/)?|\/$/g, '');
  if (!glob) {
    complain(item, 'This must be a glob, as text. Put it in quotes.');
  } else if (explodes(glob)) {
    complain(item, 'This glob would take too long to match, so it is left out. Split it into simpler ones.');
  } else {
    const pattern = new Minimatch(glob, { dot: true, nocomment: true, nonegate: true });
    return [{ pattern, isException: written.startsWith('!') }];
  }
  return [];
}

/** Braces multiply a glob, and each wildcard or repeated group multiplies the ways to match a name. */
function explodes(glob: string): boolean {
  if (glob.length > MAX_GLOB_LENGTH) return true;
  const alternatives = braceExpand(glob, { braceExpandMax: MAX_ALTERNATIVES + 1 });
  const backtracks = (name: string): boolean =>
    (name.match(/\*+|\(/g) ?? []).length > MAX_WILDCARDS_IN_NAME || /[*+]\([^)]*[*?(]/.test(name);
  return (
    alternatives.length > MAX_ALTERNATIVES || alternatives.some((each) => each.split('/').some(backtracks))
  );
}

function readLevel(member: Member, complain: Complain): [string, Level][] {
  const ids = RULES.map(({ id }) => id);
  const level = LEVELS.find((name) => name === stringAt(member.value)?.toLowerCase());
  if (!ids.includes(member.key)) complain(member.keySpan, unknown('rule', member, ids), 'warning');
  else if (level) return [[member.key, level]];
  else complain(member.value, `The severity of ${member.key} must be one of ${LEVELS.join(', ')}.`);
  return [];
}

function unknown(noun: string, { key }: Member, known: readonly string[]): string {
  const meant = nearest(key, known);
  return `Tackle has no ${noun} named ${key}, so this has no effect.${meant ? ` Did you mean ${meant}?` : ''}`;
}
