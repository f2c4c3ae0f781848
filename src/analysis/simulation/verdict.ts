// What a host makes of all its hooks' answers and its permission rules together.
import { HOSTS } from '../../hosts';
import type { Host, Scope } from '../../hosts/host';
import { joined } from '../../hosts/judgement';
import type { HostId } from '../../hosts/registry';
import {
  OUTCOMES,
  type EventOccurrence,
  type HookOutcome,
  type Judgement,
  type PermissionRule,
  type Reply,
} from '../../hosts/simulator';
import { grouped } from '../../platform/grouped';
import { projectRelative } from '../../platform/paths';
import { oneLine, type Location } from '../../platform/text';
import { placeOf } from './hook';
import { indented, textsOf } from './hook-run';

/** One hook's part in a verdict. */
export type HookPart = {
  readonly name: string;
  readonly event: string;
  readonly scope: Scope;
  readonly location: Location;
} & ({ readonly runs: false; readonly why: string } | HookAnswer);

export interface HookAnswer extends Reply, Judgement {
  readonly runs: true;
  readonly durationMs: number;
}

export interface Verdict extends Omit<Judgement, 'updatedInput'> {
  readonly host: HostId;
  /** The call or event, in the host's own names. */
  readonly subject: string;
  /** What the hooks alone come to. */
  readonly hooksOutcome: HookOutcome;
  readonly rule?: PermissionRule;
  readonly hooks: readonly HookPart[];
}

export type Answered = HookPart & HookAnswer & Pick<EventOccurrence, 'phase'>;

export const OUTCOME_MEANINGS: Readonly<Record<HookOutcome, string>> = {
  proceed: 'The host goes on as usual.',
  block: 'The call or prompt is refused. As a turn ends, the agent must go on.',
  ask: 'The user is asked.',
  allow: 'The call runs without asking.',
  context: 'The model is told something.',
  message: 'The user is shown something.',
  stop: 'The turn ends.',
  defer: 'The call is put off.',
  ignore: 'A hook has failed, or its answer has no effect.',
};

const BY_RULE = {
  block: 'refuse the call',
  ask: 'ask the user',
  allow: 'allow the call without asking the user',
};

export function strongest(outcomes: readonly (HookOutcome | undefined)[]): HookOutcome {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? 'proceed';
}

export function combine(
  { title, simulator }: Host,
  answers: readonly Answered[],
  rule: PermissionRule | undefined,
  leavesOutHooks = false,
): Pick<Verdict, 'outcome' | 'hooksOutcome' | 'verdict' | 'toModel' | 'toUser'> {
  const hooksOutcome = strongest(answers.map(forCall));
  // A hook that answers in the user's place leaves nothing to ask.
  const isSettled = answers.some(({ phase, outcome }) => phase === 'asking' && outcome === 'allow');
  const ruled = isSettled ? undefined : rule?.outcome;
  // Where a rule still has its say after a hook's stop, the turn ends only once the call has run.
  const outcome =
    hooksOutcome === 'stop' && ruled && ruled !== 'allow' ? ruled : strongest([hooksOutcome, ruled]);
  const deciding = answers.find((answer) => forCall(answer) === outcome);
  const heard = [...grouped(answers, ({ event }) => [event])].flatMap(
    ([event, each]) => simulator?.heard?.(each, event) ?? each,
  );
  const idle = answers.length > 0 ? 'no hook objects' : 'no hook runs';
  const otherwise =
    rule?.outcome === outcome
      ? `${title} will ${BY_RULE[rule.outcome]}, because of the permission rule ${rule.text}.`
      : leavesOutHooks
        ? `${title} will go on as usual, unless a hook objects that Tackle cannot run.`
        : `${title} will go on as usual, because ${idle}.`;
  return {
    outcome,
    hooksOutcome,
    verdict: deciding && outcome !== 'proceed' ? deciding.verdict : otherwise,
    toModel: joined(...heard.map(({ toModel }) => toModel)),
    toUser: joined(...answers.map(({ toUser }) => toUser)),
  };
}

/** Once a call has run, an objection only informs the model, and a hook's failure changes nothing. */
function forCall({ phase, outcome }: Answered): HookOutcome {
  if (phase !== 'after') return outcome;
  return outcome === 'block' ? 'context' : outcome === 'ignore' ? 'proceed' : outcome;
}

export function verdictAsText(verdict: Verdict, project: string): string {
  const { host, subject, outcome, hooks, warnings } = verdict;
  const parts = hooks.flatMap((hook) => [
    oneLine(
      `${hook.runs ? hook.outcome : 'does not run'}: ${hook.name} on ${hook.event} (${placeOf(hook.location, project)})`,
    ),
    ...detailsOf(hook).map(indented),
  ]);
  const lines = [
    oneLine(verdict.verdict),
    ...warnings.map((warning) => oneLine(`Warning: ${warning}`)),
    ...textsOf({ 'The model is told': verdict.toModel, 'The user is shown': verdict.toUser }),
    ...(parts.length > 0 ? ['Hooks:', ...parts.map(indented)] : []),
  ];
  return [oneLine(`${HOSTS[host].title}, ${subject}: ${outcome}`), ...lines.map(indented)].join('\n');
}

function detailsOf(hook: HookPart): string[] {
  if (!hook.runs) return [oneLine(hook.why)];
  const { outcome, verdict, warnings, stderr } = hook;
  return [
    ...(outcome === 'ignore' ? [oneLine(verdict), ...textsOf({ stderr })] : []),
    ...warnings.map((warning) => oneLine(`Warning: ${warning}`)),
  ];
}

export function verdictAsJson({ hooks, ...verdict }: Verdict, project: string): object {
  return {
    ...verdict,
    hooks: hooks.map(({ location: { file, line }, ...hook }) => ({
      ...hook,
      file: projectRelative(project, file),
      line,
    })),
  };
}
