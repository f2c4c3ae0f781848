import { HOSTS } from '../hosts';
import type { Call } from '../hosts/firing';
import type { Definition, Inventory } from '../inventory/model';
import type { Explanation } from './explanation';
import { whyUnused } from './obstacles';
import { predict } from './predict';
import { stagesOfAgent, stagesOfCall, stagesOfSkill } from './stages';

export { explanationAsText, type Explanation } from './explanation';

export type Subject =
  /** `call` narrows the work of the skill or agent down to one tool call. */
  | { readonly kind: 'definition'; readonly file: Definition; readonly call?: Call }
  | ({ readonly kind: 'tool' } & Call);

/** Which hooks run for a skill, an agent or a tool call, and why the others do not. It runs nothing. */
export function explain(inventory: Inventory, subject: Subject): Explanation {
  if (subject.kind === 'tool') {
    const stages = Object.values(HOSTS).flatMap((host) =>
      predict(stagesOfCall(subject, host, inventory), host, inventory),
    );
    return { subject: inWords(subject), stages };
  }
  const { file, call } = subject;
  const title = `the ${file.kind} ${file.name}${call ? ` and ${inWords(call)} in it` : ''}`;
  const obstacle = whyUnused(file, inventory);
  if (obstacle) return { subject: title, obstacle, stages: [] };
  const stages = file.kind === 'skill' ? stagesOfSkill(file, call, inventory) : stagesOfAgent(file, call);
  return { subject: title, stages: predict(stages, file.host, inventory) };
}

function inWords({ tool, argument }: Call): string {
  return `a call of ${tool}${argument === undefined ? '' : `(${argument})`}`;
}
