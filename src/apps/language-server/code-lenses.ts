import type { CodeLens, Command } from 'vscode-languageserver';
import { oneLine } from '../../platform/text';
import { stringAt } from '../../formats/tree';
import { rowsByItem } from '../../health/rows/health';
import {
  formatHosts,
  formatRowVersion,
  formatWarnings,
  type Row,
  type RowAction,
} from '../../health/rows/model';
import { agentOf, skillsUsing } from '../../analysis/inventory/definitions';
import { readingsOf } from '../../analysis/inventory/readers';
import { factsOf, isFork, textOf } from '../../analysis/inventory/fields';
import { identityOf } from '../../analysis/inventory/identity';
import { locationOf, type Item } from '../../analysis/inventory/item';
import { listingText } from '../../analysis/inventory/listing';
import type { Definition, Inventory } from '../../analysis/inventory/model';
import { rangeOf } from './positions';
import type { OpenFile } from './workspace';

const BYTES_PER_TOKEN = 4;
const MAX_SKILLS_NAMED = 5;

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
      text([`${row.state} ${formatRowVersion(row)}`.trim(), formatWarnings(row)].filter(Boolean).join(', ')),
      ...(formatHosts(row) && (!item.hook || readingsOf(file, inventory).length > 1)
        ? [text(formatHosts(row))]
        : []),
      ...costOf(item, inventory),
      ...relationsOf(item, inventory),
    ];
    const commands = hasTackleCommands
      ? [...facts, ...actionsOf(context.project, item, row)]
      : facts.map(({ title }) => text(title));
    return commands.map((command) => ({ range: rangeOf(file.source, { start, end: start }), command }));
  });
}

function actionsOf(project: string, item: Item, row: Row): Command[] {
  // A component's row stands for all its entries, and a lens for one.
  const target = { project, row: { ...row, identity: identityOf(item) } };
  return row.actions.flatMap((action) => {
    const title = ACTION_TITLES[action];
    return title ? { title, command: `tackle.${action}`, arguments: [target] } : [];
  });
}

function costOf({ file, hook }: Item, inventory: Inventory): Command[] {
  if (hook) {
    const prompt = stringAt(hook.handler, 'prompt');
    return prompt ? [text(`${tokensOf(prompt)} tokens each time, and the event`)] : [];
  }
  const { textKey } = factsOf(file);
  const whenUsed = tokensOf(
    textKey ? (textOf(file, textKey) ?? '') : file.source.text.slice(file.frontmatter.block?.end),
  );
  // Of the hosts that read it, the one that tells the model most.
  const [listed] = readingsOf(file, inventory)
    .flatMap((each) => listingText(each, inventory) ?? [])
    .sort((a, b) => b.length - a.length);
  return [
    text(
      listed ? `${tokensOf(listed)} tokens always, ${whenUsed} when used` : `${whenUsed} tokens when used`,
    ),
  ];
}

function relationsOf({ file, hook }: Item, inventory: Inventory): Command[] {
  if (hook) return [];
  if (file.kind === 'agent') {
    const skills = skillsUsing(file, inventory);
    const more = skills.length - MAX_SKILLS_NAMED;
    return [
      ...skills.slice(0, MAX_SKILLS_NAMED).map((skill) => link(`Used by /${skill.name}`, skill)),
      ...(more > 0 ? [text(`and ${more} more`)] : []),
    ];
  }
  if (!isFork(file)) return [];
  const agent = agentOf(file, inventory);
  const { agent: facts, defaultAgent } = file.host.definitionFacts;
  const builtIn = facts.builtIn.find((name) => name === textOf(file, 'agent')) ?? defaultAgent;
  return [agent ? link(`Runs in ${agent.name}`, agent) : text(`Runs in ${builtIn}`)];
}

function tokensOf(content: string): string {
  return `~${Math.ceil(Buffer.byteLength(content) / BYTES_PER_TOKEN).toLocaleString('en')}`;
}

function link(title: string, file: Definition): Command {
  return { ...text(title), command: 'tackle.reveal', arguments: [{ location: locationOf({ file }) }] };
}

function text(title: string): Command {
  // A lens draws `$(name)` as an icon.
  return { title: oneLine(title).replaceAll('$(', '\\$('), command: '' };
}
