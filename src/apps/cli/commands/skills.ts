import type { Command } from 'commander';
import { nearest } from '../../../analysis/rules/nearest';
import { isOffered, tokensOf, withheldOffers, type SkillFacts } from '../../../analysis/skills/skill-facts';
import { repositoryHealthOf } from '../../../health/rows/health';
import { withRecords } from '../../../health/rows/records';
import {
  formatOffer,
  formatTokens,
  isSkillRow,
  skillAsText,
  usesOf,
  whyNotHere,
  whyNotOffered,
  type SkillRow,
} from '../../../health/skills/report';
import { unusedAmong } from '../../../health/skills/unused';
import { hostTitle } from '../../../hosts/registry';
import { grouped } from '../../../platform/grouped';
import { projectRelative } from '../../../platform/paths';
import { count, oneLine } from '../../../platform/text';
import { TraceIndex } from '../../../sessions/evidence/trace-index';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';
import { wrongUsage } from './hooks/usage';

const MAX_NAMED = 3;

type Options = FormatOptions & { readonly unused?: true };

export function skills(program: Command): void {
  program
    .command('skills')
    .description(
      'show which skills the model is told of and why not, what each costs, and how often it was used',
    )
    .argument('[name]', 'one skill, in full')
    .option('--unused', 'only those that cost tokens and have no use on record, the costliest first')
    .addOption(formatOption())
    .action(async (name: string | undefined, { format, unused }: Options) => {
      const context = currentContext();
      const { project, environment, disk } = context;
      const traces = new TraceIndex(project, environment);
      await traces.refresh();
      const all = withRecords(repositoryHealthOf(context), traces, disk).rows.filter(isSkillRow);
      const chosen = name === undefined ? all : named(name, all);
      const idle = unused && (await unusedAmong(chosen, context, traces));
      const rows = idle?.rows ?? chosen;
      if (format === 'json') printJson({ skills: rows.map((row) => asJson(row, project)) });
      else if (idle) printUnused(idle.rows, idle.summary);
      else if (name !== undefined) print(rows.map((row) => skillAsText(row, project)).join('\n\n'));
      else if (rows.length > 0) printAll(rows);
      else print(`No skills in ${project}`);
    });
}

/** All that go by a name, so that a shadowed one shows beside the one that wins. */
function named(given: string, rows: readonly SkillRow[]): SkillRow[] {
  const wanted = given.replace(/^[/$]/, '');
  const found = rows.filter(
    ({ id, skill: { name }, plugin = '' }) => [id, name].includes(wanted) || name === `${plugin}:${wanted}`,
  );
  if (found.length > 0) return found;
  const meant = nearest(
    wanted,
    rows.map(({ name }) => name),
  );
  return wrongUsage(`There is no skill "${given}" here.${meant ? ` Did you mean "${meant}"?` : ''}`);
}

function asJson(row: SkillRow, project: string): object {
  const { id, hosts, scope, plugin, path, skill, bundle, record } = row;
  const verdict = { offered: isOffered(skill), why: whyNotOffered(skill) ?? null, tokens: tokensOf(skill) };
  return {
    name: skill.name,
    hosts,
    ...(bundle ? { offered: false, why: whyNotHere(row), tokens: 0, onceInstalled: verdict } : verdict),
    uses: usesOf(row),
    lastUsed: record?.evidence ? new Date(record.evidence.lastMs) : null,
    note: skill.note ?? null,
    id,
    scope,
    plugin,
    file: projectRelative(project, path),
    byHost: (bundle ? [] : skill.offers).map(({ host, cause = null, why = null, tokens }) => ({
      host,
      offered: !cause,
      cause,
      why,
      tokens,
    })),
  };
}

function printAll(rows: readonly SkillRow[]): void {
  for (const [folder, members] of grouped(rows, ({ bundle }) => [bundle && (bundle.folder || '.')])) {
    const source = folder === '.' ? 'this folder' : folder;
    if (source) print(oneLine(`In ${source}, and not in use here. Where they are in use:`));
    printGroup(members, folder === undefined);
  }
  print('`tackle skills <name>` tells more of one, and `tackle skills --unused` lists those to switch off.');
}

function printGroup(rows: readonly SkillRow[], isInUse: boolean): void {
  const byHost = grouped(
    rows.flatMap(({ skill }) => skill.offers),
    ({ host }) => [host],
  );
  const hosts = [...byHost.keys()];
  const cells = rows.map((row) => [
    labelOf(row),
    ...hosts.map(
      (host) =>
        row.skill.offers
          .filter((offer) => offer.host === host)
          .map(formatOffer)
          .join() || '-',
    ),
    formatTokens(tokensOf(row.skill)),
    isInUse ? String(usesOf(row)) : '',
  ]);
  print(
    `${table([['Skill', ...hosts.map(hostTitle), 'Tokens', isInUse ? 'Uses' : ''], ...cells]).join('\n')}\n`,
  );
  // Hundreds may share one reason.
  for (const [sentence, some] of grouped(rows, ({ skill }) => remarksOn(skill))) {
    const more = some.length > MAX_NAMED ? ` and ${some.length - MAX_NAMED} more` : '';
    const names = some.slice(0, MAX_NAMED).map(labelOf);
    print(`${oneLine(names.join(', '))}${more}\n  ${oneLine(sentence)}`);
  }
  const totals = Array.from(byHost, ([host, offers]) => {
    const tokens = formatTokens(offers.reduce((sum, offer) => sum + offer.tokens, 0));
    const offered = offers.filter(({ cause }) => !cause).length;
    return `${hostTitle(host)} ${isInUse ? 'offers' : 'would offer'} ${offered} of ${count(offers.length, 'skill')}, for ${tokens} tokens in every request.`;
  });
  print(`${rows.some(({ skill }) => remarksOn(skill).length > 0) ? '\n' : ''}${totals.join('\n')}\n`);
}

function labelOf({ id, name, bundle }: SkillRow): string {
  return bundle ? name : id;
}

function remarksOn(facts: SkillFacts): string[] {
  return [...new Set([...withheldOffers(facts).map(({ why }) => why), facts.note])].flatMap(
    (each) => each ?? [],
  );
}

function printUnused(rows: readonly SkillRow[], summary: string): void {
  const lines = table(
    rows.map(({ id, skill, plugin, actions }) => [
      `${formatTokens(tokensOf(skill))} tokens`,
      id,
      actions.includes('disable') ? '' : plugin ? `goes only with the plugin ${plugin}` : 'has no switch',
    ]),
  );
  print([...lines, ...(rows.length > 0 ? [''] : []), summary].join('\n'));
  if (rows.some(({ actions }) => actions.includes('disable')))
    print('`tackle disable <name>` switches one off.');
}
