import type { Ability } from '../../analysis/abilities/ability';
import type { Identity } from '../../analysis/inventory/identity';
import type { Origin } from '../../analysis/origins/origin';
import { formatOffers, type SkillFacts } from '../../analysis/skills/skill-facts';
import type { Remark } from '../../analysis/status/remark';
import { needsHostNames } from '../../hosts';
import type { Scope } from '../../hosts/host';
import { hostTitle, type HostId } from '../../hosts/registry';
import { count, type Location } from '../../platform/text';
import type { HookFailure } from '../../sessions/activity/failures';
import type { Evidence } from '../../sessions/evidence/evidence';
import type { Bundle } from '../check/bundles';
import type { HookTime, Wait } from './hook-time';

/** From the most to the least in need of attention. */
const STATES = [
  'broken',
  'missing',
  'suspect',
  'inactive',
  'outdated',
  'modified',
  'healthy',
  'disabled',
] as const;

export type State = (typeof STATES)[number];

export type RowAction =
  | 'fix'
  | 'update'
  | 'compare'
  | 'reset'
  | 'enable'
  | 'disable'
  | 'openScript'
  | 'explain'
  | 'explainSkill'
  | 'inspect'
  | 'runHook'
  | 'move'
  | 'copyToHost';

/** One hook, skill or agent. */
export interface Row {
  /** Unique in its project. For a component, what the commands take. */
  readonly id: string;
  readonly kind: 'hook' | 'skill' | 'agent' | 'script';
  readonly name: string;
  readonly scope: Scope;
  readonly plugin?: string;
  readonly pluginRoot?: string;
  /** Set where the project holds its source, and does not use it. The folder is relative to the project. */
  readonly bundle?: Pick<Bundle, 'kind' | 'folder'>;
  /** Those that look at its file. */
  readonly hosts?: readonly HostId[];
  readonly state: State;
  /** Set where it is broken, inactive or suspect in only some of them. */
  readonly affectedHosts?: readonly HostId[];
  readonly version?: string;
  /** A hook's script if it has one, else the file that defines it. */
  readonly path: string;
  /** The line that defines it. */
  readonly location: Location;
  /** What the editor's commands find it by. A component has that of its first entry, if it has one. */
  readonly identity?: Identity;
  /** For a hook, its events, each with its matcher. */
  readonly events: readonly string[];
  readonly remarks: readonly Remark[];
  /** What can be done with it. The tree's menus, the palette's lists and the code lenses all follow this. */
  readonly actions: readonly RowAction[];
  readonly component?: ComponentFacts;
  readonly skill?: SkillFacts;
  /** Names its traces in the transcripts and the log. */
  readonly traceKeys?: readonly string[];
  readonly record?: RunRecord;
  readonly provenance?: RowProvenance;
}

/** Where a third party's skill or plugin comes from, and what it has gained since the user last looked. */
export interface RowProvenance {
  readonly origin?: Origin;
  readonly gained: readonly Ability[];
  /** A few words for the row on each of the two, and whole sentences for its tooltip. */
  readonly news: string;
  readonly brief: string;
  readonly sentences: string;
}

/** What is known of a row's runs or uses. */
export interface RunRecord {
  /** Unset where there is no record, which does not mean that it never ran. */
  readonly evidence?: Evidence;
  /** Set for a hook whose latest runs have all failed, and that has not changed since. */
  readonly isFailing: boolean;
  /** A few words for the row, and whole sentences for its tooltip. */
  readonly brief: string;
  readonly sentences: string;
}

export interface ComponentFacts {
  readonly shippedVersion: string;
  /** Whether its entries are gone from a host's settings, as when another tool has rewritten them. */
  readonly isUnwired: boolean;
}

/** A fault of the project or the machine, not of any one row. */
export interface Notice extends Remark {
  readonly kind: 'runtime' | 'node' | 'trust' | 'file' | 'log' | 'failure' | 'tracing';
  readonly title: string;
  readonly failure?: HookFailure;
}

export interface Health {
  readonly project: string;
  readonly isInstalled: boolean;
  readonly rows: readonly Row[];
  readonly notices: readonly Notice[];
  readonly waits: readonly Wait[];
  /** For each host that waits for a hook. It comes with the rows' records. */
  readonly hookTimes?: readonly HookTime[];
}

/** The actions whose condition holds. */
export function applying(conditions: Partial<Record<RowAction, unknown>>): RowAction[] {
  return (Object.keys(conditions) as RowAction[]).filter((action) => conditions[action]);
}

export function isFault({ state }: Row): boolean {
  return state === 'broken' || state === 'missing';
}

export function needsAttention(row: Row): boolean {
  return isFault(row) || row.record?.isFailing === true;
}

/** Whether the tree opens to show it. */
export function standsOut(row: Row): boolean {
  return needsAttention(row) || row.state === 'suspect' || Boolean(row.provenance?.news);
}

function warningsOf({ remarks }: Row): number {
  return remarks.filter(({ severity }) => severity === 'warning').length;
}

/** Whether it has warnings that its state does not tell of. */
export function isHealthyWithWarnings(row: Row): boolean {
  return row.state === 'healthy' && warningsOf(row) > 0;
}

/** Such as "2 warnings". Empty where there is none, or where it only says why the row is inactive. */
export function formatWarnings(row: Row): string {
  return row.state !== 'inactive' && warningsOf(row) > 0 ? count(warningsOf(row), 'warning') : '';
}

/** Where a row opens: on what is wrong with it, or else on its definition. */
export function placeToOpen({ remarks, location }: Row): Location {
  return remarks.find((remark) => remark.severity !== 'info' && remark.location)?.location ?? location;
}

/** What keeps the model from a skill, where its state does not say that already. */
export function formatSkill({ skill, state }: Row): string {
  return skill && !['broken', 'missing', 'inactive', 'disabled'].includes(state) ? formatOffers(skill) : '';
}

export function byNeed(a: Row, b: Row): number {
  return (
    Number(needsAttention(b)) - Number(needsAttention(a)) ||
    STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
    Number(isHealthyWithWarnings(b)) - Number(isHealthyWithWarnings(a))
  );
}

/** Such as "1 broken, 7 healthy (2 with warnings)". */
export function tally(rows: readonly Row[]): string {
  const shown = rows.map(({ state, record }) => (record?.isFailing ? 'failing' : state));
  const warned = rows.filter((row) => isHealthyWithWarnings(row) && !row.record?.isFailing).length;
  const aside = warned > 0 ? ` (${warned} with warnings)` : '';
  return ['failing', ...STATES]
    .map((state) => ({ state, amount: shown.filter((each) => each === state).length }))
    .filter(({ amount }) => amount > 0)
    .map(({ state, amount }) => `${amount} ${state}${state === 'healthy' ? aside : ''}`)
    .join(', ');
}

/** The heading that a row stands under. */
export function groupOf({ component, scope, plugin, bundle }: Row): string {
  if (component) return 'Tackle';
  if (bundle?.folder) return `${bundle.folder}/`;
  if (bundle) return plugin ? `Plugin ${plugin} (source)` : 'Collection';
  return {
    project: 'Project',
    local: 'Local',
    user: 'User',
    managed: 'Managed',
    plugin: `Plugin ${plugin ?? ''}`,
  }[scope];
}

export function formatRowVersion({ version = '', state, component }: Row): string {
  return state === 'outdated' && component ? `${version} → ${component.shippedVersion}` : version;
}

/** Such as "broken". Where other hosts take it, it names those that do not. */
export function formatState({ state, affectedHosts }: Row): string {
  return affectedHosts ? `${state} in ${affectedHosts.map(hostTitle).join(' and ')}` : state;
}

/** Empty for the default host alone, and where the state names the hosts that matter. */
export function formatHosts({ hosts = [], affectedHosts }: Row): string {
  return !affectedHosts && needsHostNames(hosts) ? hosts.map(hostTitle).join(', ') : '';
}
