// What the workflow does on a host's events. It is loaded with every prompt, so the hooks themselves run elsewhere.
import type { Envelope } from '../../hosts/envelope';
import { isDryRun } from '../../platform/dry-run';
import type { WorkingTree } from '../../platform/git/working-tree';
import { noteSession } from '../../sessions/running';
import { keyOf, sessionOf } from '../../sessions/store';
import type { HookName } from './catalogue';
import { adoptOverrides, endOverrides, takeLapse } from './overrides';
import { takeFindings } from './pending-findings';
import { isPlainStart, runPlainStart } from './plain-start';

/** Within what every host gives these events. Slower actions go on, and their findings come with a later prompt. */
const TIMEOUT_MS = { 'pre-session': 6000, 'post-session': 2000 } satisfies Partial<Record<HookName, number>>;

export async function runSessionHooks(event: Envelope, tree: WorkingTree): Promise<void> {
  // A dry run of a hook runs no action.
  if (isDryRun()) return;
  const { projectPath: project, payload } = event;
  const session = keyOf(event);
  for (const dead of await noteSession(event)) endOverrides(project, dead);
  adoptOverrides(project, session);
  const isStart = event.event === 'SessionStart' && payload.cause !== 'compact';
  if (!isStart && event.event !== 'SessionEnd') return;
  if (isStart && isPlainStart(project)) return runPlainStart(sessionOf(event), tree);
  const hook = isStart ? 'pre-session' : 'post-session';
  const { fireInBackground } = await import('./background');
  await fireInBackground({ project, session, events: [{ hook }] }, TIMEOUT_MS[hook]);
}

/** What the workflow has found that no agent has heard. Empty, on events whose answer would not reach one. */
export function findingsFor(event: Envelope): string {
  const isHeard = (event.event === 'SessionStart' || event.event === 'UserPromptSubmit') && !isDryRun();
  if (!isHeard) return '';
  const { projectPath: project } = event;
  return [takeLapse(project), takeFindings(project, keyOf(event)).text].filter(Boolean).join('\n\n');
}
