import { HOSTS, needsHostNames } from '../../hosts';
import type { Scope } from '../../hosts/host';
import type { HostId } from '../../hosts/registry';
import { oneLine, type Location } from '../../platform/text';
import { placeOf } from './hook';
import type { StageId } from './stages';

export interface Explanation {
  /** Such as "the skill review". */
  readonly subject: string;
  /** Why none of it happens on the hosts that do not offer the skill or agent. Those have no stages. */
  readonly obstacle?: string;
  /** Why the skill or agent itself will not act as written. */
  readonly suspicion?: string;
  readonly stages: readonly ExplainedStage[];
}

export interface ExplainedStage {
  readonly id: StageId;
  readonly host: HostId;
  readonly title: string;
  /** In the order of their events. */
  readonly hooks: readonly Prediction[];
}

export interface Prediction {
  readonly event: string;
  readonly name: string;
  readonly scope: Scope;
  readonly location: Location;
  readonly runs: boolean;
  /** What its running depends on, as clauses such as "if the call fails". */
  readonly only: readonly string[];
  /** Why it does not run, or what to know about one that does. */
  readonly why?: string;
  /** Set where it runs, but will not act as written. */
  readonly suspect?: true;
}

export function explanationAsText(
  { subject, obstacle, suspicion, stages }: Explanation,
  project: string,
): string {
  const namesHosts = needsHostNames(stages.map(({ host }) => host));
  const blocks = [
    [`What fires for ${oneLine(subject)}?`],
    ...(obstacle ? [[`${stages.length > 0 ? '' : 'Nothing. '}${oneLine(obstacle)}`]] : []),
    ...(suspicion ? [[`It will not act as written. ${oneLine(suspicion)}`]] : []),
    ...stages.map((stage) =>
      linesOf(
        namesHosts ? { ...stage, title: `${HOSTS[stage.host].title}: ${stage.title}` } : stage,
        project,
      ),
    ),
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

function linesOf({ title, hooks }: ExplainedStage, project: string): string[] {
  const width = hooks.reduce((widest, { event }) => Math.max(widest, event.length), 0);
  const list = (heading: string, members: readonly Prediction[]): string[] => [
    ...(members.length > 0 ? [`  ${heading}`] : []),
    ...members.flatMap(({ event, name, location, only, why, suspect }) => [
      `    ${oneLine(event).padEnd(width)}  ${oneLine(placeOf(location, project))}  ${name}${suspect ? '  (suspect)' : ''}`,
      ...(only.length > 0 ? [`      Only ${oneLine(only.join(', and '))}.`] : []),
      ...(why ? [`      ${oneLine(why)}`] : []),
    ]),
  ];
  const running = hooks.filter(({ runs }) => runs);
  const idle = hooks.filter(({ runs }) => !runs);
  return [
    oneLine(title),
    ...(running.length > 0 ? list('Runs', running) : ['  No hook runs.']),
    ...list('Does not run', idle),
  ];
}
