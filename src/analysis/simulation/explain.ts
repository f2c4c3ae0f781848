import { HOSTS, lackOf, orDefaultHost, toolIn } from '../../hosts';
import type { Host } from '../../hosts/host';
import type { CallSpec } from '../../hosts/simulator';
import type { Inventory, Definition } from '../inventory/model';
import { readingsOf } from '../inventory/readers';
import { castsDoubt, findingsOn } from '../status/findings';
import { whyNotRun } from '../status/obstacles';
import { callOn, formatCall } from './call';
import type { Explanation } from './explanation';
import { predict } from './predict';
import { stagesOfAgent, stagesOfCall, stagesOfSkill } from './stages';

export { explanationAsText, type Explanation } from './explanation';

export type Subject =
  /** `call` narrows the work of the skill or agent down to one tool call. */
  | { readonly kind: 'definition'; readonly file: Definition; readonly call?: CallSpec }
  /** Without a `host`, it is about each host that has hooks here, by its own name for the tool. */
  | ({ readonly kind: 'tool'; readonly host?: Host } & CallSpec);

/** Which hooks run for a skill, an agent or a tool call, and why the others do not. It runs nothing. */
export function explain(inventory: Inventory, subject: Subject): Explanation {
  if (subject.kind === 'tool') {
    const stages = hostsFor(subject, inventory).flatMap((host) => {
      const call = callOn(host, subject) ?? subject;
      const suffix = call.tool === subject.tool ? '' : `, as ${call.tool}`;
      const own = stagesOfCall(call, host, inventory).map((stage) => ({
        ...stage,
        title: stage.title + suffix,
      }));
      return predict(own, host, inventory);
    });
    return { subject: `a call of ${formatCall(subject)}`, stages };
  }
  const { call } = subject;
  const title = `the ${subject.file.kind} ${subject.file.name}${call ? ` and a call of ${formatCall(call)} in it` : ''}`;
  const readings = readingsOf(subject.file, inventory).map((file) => ({
    file,
    obstacle: file.host.simulator ? whyNotRun({ file }, inventory) : lackOf(file.host, 'simulator'),
  }));
  const stages = readings.flatMap(({ file, obstacle }) => {
    if (obstacle) return [];
    const own = call && (callOn(file.host, call) ?? call);
    return predict(
      file.kind === 'skill' ? stagesOfSkill(file, own, inventory) : stagesOfAgent(file, own),
      file.host,
      inventory,
    );
  });
  const obstacle = readings.flatMap((each) => each.obstacle ?? []).join(' ');
  const suspicion = readings
    .flatMap((each) => (each.obstacle ? [] : findingsOn(each, inventory)))
    .find(castsDoubt)?.message;
  return { subject: title, ...(obstacle && { obstacle }), ...(suspicion && { suspicion }), stages };
}

function hostsFor({ host, tool }: { host?: Host; tool: string }, { files }: Inventory): readonly Host[] {
  if (host) return [host];
  const all = Object.values(HOSTS).filter(({ simulator }) => simulator);
  const owners = all.filter(({ hookFacts }) => hookFacts.tools.has(tool));
  const inUse = all.filter(
    (each) =>
      files.some((file) => file.host === each && file.hooks.length > 0) &&
      (owners.length === 0 || toolIn(each, tool)),
  );
  return inUse.length > 0 ? inUse : orDefaultHost(owners.slice(0, 1));
}
