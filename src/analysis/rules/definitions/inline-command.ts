import { dirname, join, relative } from 'node:path';
import { Excerpt } from '../../../formats/shell/excerpt';
import type { Launch, ParsedCommand } from '../../../formats/shell/model';
import { readLine } from '../../../formats/shell/reader';
import { plainValue, treeAt } from '../../../formats/tree';
import { editFile } from '../../../platform/file-change';
import { isInside } from '../../../platform/paths';
import { isExecutable } from '../../../platform/programs';
import { clip, oneLine, type Edit } from '../../../platform/text';
import { fieldsOf, isCommand, textOf } from '../../inventory/fields';
import { isLeftOutOfClone } from '../../inventory/git-ignore';
import type { Inventory } from '../../inventory/model';
import type { Fix, Problem } from '../rule';
import { shown } from '../shown';
import { bodyRule, codeAround, type Body } from './body';
import { nounFor } from './definition-rule';
import { setKey } from './edits';

const MAX_COMMANDS = 100;
const MAX_SHOWN = 60;

interface Command extends Body, ParsedCommand {
  /** Where its `!` or its fence stands. */
  readonly opening: number;
  /** What the host fills in. */
  readonly folders: Readonly<Record<string, string>>;
}

export const inlineCommand = bodyRule('inline-command', /!`|`!/, function* (body, inventory) {
  const { file, facts, text } = body;
  if (textOf(file, 'shell') === 'powershell') return;
  const { project } = inventory;
  const isOnWindows = inventory.environment.platform === 'win32';
  const skill = isCommand(file) ? undefined : dirname(file.source.path);
  const folders = facts.variables({ project, skill, plugin: file.place.plugin?.root });
  for (const { opening, start, end } of facts.commandsIn(text).slice(0, MAX_COMMANDS)) {
    const parsed = readLine(new Excerpt(text).slice(start, end), {
      folder: project,
      variables: folders,
      isOnWindows,
    });
    const command = { ...body, ...parsed, opening, folders };
    const [problem] = [
      ...bareVariables(command),
      ...deadScripts(command, inventory),
      ...unapproved(command, inventory),
    ];
    if (problem) yield withExampleFix(command, problem);
  }
});

function lossOf({ file }: Body): string {
  return `${file.host.title} then gives the model nothing of this ${nounFor(file)}.`;
}

function fixBy({ file }: Body, title: string, edit: Edit | undefined, needsReview = true): Fix[] {
  return edit ? [{ title, changes: [editFile(file.source, edit)], needsReview }] : [];
}

/** The host fills in `${NAME}` as text, and sets no variable. */
function* bareVariables(command: Command): Iterable<Problem> {
  for (const { files, decidesExit, guard } of command.launches)
    for (const { name, source } of files.flatMap(({ word }) => word.variables)) {
      if (guard || !(name in command.folders) || source.text !== `$${name}`) continue;
      const braced = `\${${name}}`;
      yield {
        severity: decidesExit ? 'error' : 'warning',
        isSuspect: true,
        span: source.span,
        message: `This command fails: $${name} is empty here, since only ${braced} is filled in.${decidesExit ? ` ${lossOf(command)}` : ''}`,
        fixes: fixBy(command, `Change to ${braced}`, source.replaceWith(braced), false),
      };
    }
}

function* deadScripts(command: Command, inventory: Inventory): Iterable<Problem> {
  const { disk, project, environment } = inventory;
  const { source, place } = command.file;
  const folder = dirname(source.path);
  const isProjects = (place.scope === 'project' || place.scope === 'local') && !place.inCollection;
  for (const { files, guard, decidesExit, interpreter } of command.launches) {
    const { path, word, drifts } = files.find(({ role }) => role === 'script') ?? {};
    if (!path || !word || guard || !decidesExit) continue;
    const span = word.source.span;
    // Node adds an ending by itself.
    if (['', '.js'].some((ending) => disk.stat(path + ending))) {
      if (interpreter || isExecutable(path, environment, disk)) continue;
      const message = `This command fails: ${shown(path, inventory)} is not executable. ${lossOf(command)}`;
      const changes = [{ kind: 'make-executable' as const, path }];
      yield { severity: 'error', span, message, fixes: [{ title: 'Make it executable', changes }] };
      continue;
    }
    const rest = relative(project, path);
    const variable = Object.keys(command.folders).find((name) => command.folders[name] === folder);
    const own =
      drifts && variable && disk.isFile(join(folder, rest)) && `"\${${variable}}/${word.value ?? ''}"`;
    // A skill that is used in many projects may expect a script of theirs.
    const isShipped =
      isInside(isProjects ? project : (place.plugin?.root ?? folder), path) && (isProjects || !drifts);
    if (!own && !isShipped) continue;
    const awaitsSetup = isLeftOutOfClone(disk, project, path);
    const advice = own
      ? "It runs in the project's folder, not in the skill's."
      : 'Correct the path, or create the script.';
    yield {
      severity: 'error',
      span,
      awaitsSetup,
      message: `This command fails: ${shown(path, inventory)} does not exist. ${lossOf(command)} ${advice}`,
      fixes: own ? fixBy(command, `Change to ${own}`, word.source.replaceWith(own)) : [],
    };
  }
}

function* unapproved(command: Command, { files }: Inventory): Iterable<Problem> {
  const { file, facts, launches } = command;
  const own = plainValue(treeAt(fieldsOf(file), facts.allowKey));
  const ofSettings = files.flatMap((each) =>
    each.kind === 'settings' && each.host === file.host
      ? plainValue(treeAt(each.root, ...facts.allowSetting))
      : [],
  );
  const rules = [own, ...ofSettings]
    .flat()
    .filter((rule) => typeof rule === 'string')
    .join('\n');
  const spanOf = ({ name, args }: Launch): { start: number; end: number } => ({
    start: name.source.span.start,
    end: (args.at(-1) ?? name).source.span.end,
  });
  const written = (launch: Launch): string => command.text.slice(spanOf(launch).start, spanOf(launch).end);
  // A rule for a program also covers the one that it starts.
  const isAllowed = (launch: Launch): boolean =>
    launches.some((outer) => spanOf(outer).end === spanOf(launch).end && facts.allows(rules, written(outer)));
  const launch = launches.find((each) => facts.needsApproval(each) && !isAllowed(each));
  if (!launch) return;
  const rule = facts.ruleFor(oneLine(written(launch)));
  const canAdd = (own === undefined || typeof own === 'string') && !/[(),]/.test(written(launch));
  yield {
    severity: 'warning',
    isSuspect: true,
    span: spanOf(launch),
    message: `${facts.allowKey} does not cover this command, so it is refused unless the user's settings allow it. ${lossOf(command)} Add ${clip(rule, MAX_SHOWN)}.`,
    fixes: canAdd
      ? fixBy(
          command,
          `Add it to ${facts.allowKey}`,
          setKey(file, facts.allowKey, own ? `${own}, ${rule}` : rule),
        )
      : [],
  };
}

/** In a code block, it may be meant only as an example. */
function withExampleFix(command: Command, problem: Problem): Problem {
  const { file, text, opening } = command;
  if (text[opening] !== '!' || codeAround(file, opening)?.language === undefined) return problem;
  const escape = fixBy(command, 'Keep it from running', { start: opening, end: opening, text: '\\' });
  return {
    ...problem,
    message: `${problem.message} A !\`command\` runs even in a code block: to show an example, write \\!.`,
    fixes: [...escape, ...(problem.fixes ?? [])],
  };
}
