import type { CodeLens, Command } from 'vscode-languageserver';
import { agentOf, skillsUsing } from '../../analysis/inventory/definitions';
import { factsOf, isFork, textOf } from '../../analysis/inventory/fields';
import { identityOf } from '../../analysis/inventory/identity';
import { locationOf, type Item } from '../../analysis/inventory/item';
import { listingText } from '../../analysis/inventory/listing';
import type { Inventory } from '../../analysis/inventory/model';
import { itemReadings, readingsOf } from '../../analysis/inventory/readers';
import { formatOffers, isOffered, tokensOf } from '../../analysis/skills/skill-facts';
import { stringAt } from '../../formats/tree';
import { rowsByItem } from '../../health/rows/health';
import { triggerOf } from '../../health/rows/item-row';
import {
  formatHosts,
  formatRowVersion,
  formatState,
  formatWarnings,
  type Row,
  type RowAction,
} from '../../health/rows/model';
import { formatTokens } from '../../health/skills/report';
import { tokensIn } from '../../hosts/skill-listing';
import { oneLine } from '../../platform/text';
import { rangeOf } from './positions';
import type { OpenFile, OpenScript } from './workspace';

const MAX_SKILLS_NAMED = 5;
const MAX_HOOKS_NAMED = 3;

const ACTION_TITLES: Partial<Record<RowAction, string>> = {
  update: 'Update',
  compare: 'Compare',
  reset: 'Reset',
  explain: 'What fires?',
  runHook: 'Run this hook',
  enable: 'Enable',
  disable: 'Disable',
};

/** A lens with no command is only text. Other editors than VS Code lack Tackle's commands. */
export function codeLensesOf({ context, inventory, file }: OpenFile, hasTackleCommands: boolean): CodeLens[] {
  return Array.from(rowsByItem(context, inventory, file)).flatMap(([item, row]) => {
    const start = item.hook?.handler.start ?? 0;
    const facts = [
      text(stateOf(row)),
      ...(formatHosts(row) && (!item.hook || readingsOf(file, inventory).length > 1)
        ? [text(formatHosts(row))]
        : []),
      ...costOf(item, row, inventory),
      ...offerOf(context.project, row),
      ...relationsOf(item, inventory),
    ];
    const commands = hasTackleCommands
      ? [...facts, ...actionsOf(context.project, item, row)]
      : facts.map(({ title }) => text(title));
    return commands.map((command) => ({ range: rangeOf(file.source, { start, end: start }), command }));
  });
}

/** At the top of a script: each hook that runs it, as a link, with its state and actions. */
export function scriptLensesOf({ context, hooks, path }: OpenScript, hasTackleCommands: boolean): CodeLens[] {
  const listed = hooks.filter(({ item, inventory }) => itemReadings(item, inventory)[0] === item);
  const commands = listed.slice(0, MAX_HOOKS_NAMED).flatMap(({ item, inventory }) => {
    const [, row] =
      [...rowsByItem(context, inventory, item.file)].find(([{ hook }]) => hook === item.hook) ?? [];
    if (!row) return [];
    const title = [`${triggerOf(item.hook)}: ${stateOf(row)}`, formatHosts(row)].filter(Boolean).join(' · ');
    if (!hasTackleCommands) return text(title);
    // Several hooks share one line.
    const actions = row.actions.filter((action) => listed.length === 1 || action === 'runHook');
    return [link(title, item), ...actionsOf(context.project, item, { ...row, actions })];
  });
  const more = listed.length - MAX_HOOKS_NAMED;
  const range = rangeOf({ path, text: '' }, { start: 0, end: 0 });
  return [...commands, ...(more > 0 ? [text(`and ${more} more`)] : [])].map((command) => ({
    range,
    command,
  }));
}

function stateOf(row: Row): string {
  return [`${formatState(row)} ${formatRowVersion(row)}`.trim(), formatWarnings(row)]
    .filter(Boolean)
    .join(', ');
}

function actionsOf(project: string, item: Item, row: Row): Command[] {
  // A component's row stands for all its entries, and a lens for one.
  const target = { project, row: { ...row, identity: identityOf(item) } };
  return row.actions.flatMap((action) => {
    const title = ACTION_TITLES[action];
    return title ? { title, command: `tackle.${action}`, arguments: [target] } : [];
  });
}

function costOf({ file, hook }: Item, { skill }: Row, inventory: Inventory): Command[] {
  if (hook) {
    const prompt = stringAt(hook.handler, 'prompt');
    return prompt ? [text(`${formatTokens(tokensIn(prompt))} tokens each time, and the event`)] : [];
  }
  const { textKey } = factsOf(file);
  const whenUsed = formatTokens(
    tokensIn(textKey ? (textOf(file, textKey) ?? '') : file.source.text.slice(file.frontmatter.block?.end)),
  );
  // Of the hosts that read it, the one that tells the model most.
  const always = skill
    ? tokensOf(skill)
    : Math.max(...readingsOf(file, inventory).map((each) => tokensIn(listingText(each, inventory) ?? '')));
  return [
    text(
      always
        ? `${formatTokens(always)} tokens always, ${whenUsed} when used`
        : `${whenUsed} tokens when used`,
    ),
  ];
}

function offerOf(project: string, row: Row): Command[] {
  if (!row.skill) return [];
  const reasons = formatOffers(row.skill);
  const title = isOffered(row.skill)
    ? ['offered', reasons].filter(Boolean).join(', ')
    : `not offered: ${reasons}`;
  return [{ ...text(title), command: 'tackle.explainSkill', arguments: [{ project, row }] }];
}

function relationsOf({ file, hook }: Item, inventory: Inventory): Command[] {
  if (hook) return [];
  if (file.kind === 'agent') {
    const skills = skillsUsing(file, inventory);
    const more = skills.length - MAX_SKILLS_NAMED;
    return [
      ...skills.slice(0, MAX_SKILLS_NAMED).map((skill) => link(`Used by /${skill.name}`, { file: skill })),
      ...(more > 0 ? [text(`and ${more} more`)] : []),
    ];
  }
  if (!isFork(file)) return [];
  const agent = agentOf(file, inventory);
  const { agent: facts, defaultAgent } = file.host.definitionFacts;
  const builtIn = facts.builtIn.find((name) => name === textOf(file, 'agent')) ?? defaultAgent;
  return [agent ? link(`Runs in ${agent.name}`, { file: agent }) : text(`Runs in ${builtIn}`)];
}

function link(title: string, item: Item): Command {
  return { ...text(title), command: 'tackle.reveal', arguments: [{ location: locationOf(item) }] };
}

function text(title: string): Command {
  // A lens draws `$(name)` as an icon.
  return { title: oneLine(title).replaceAll('$(', '\\$('), command: '' };
}
