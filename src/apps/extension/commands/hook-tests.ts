import * as vscode from 'vscode';
import { appendCase, scenarioToSave } from '../../../analysis/hook-tests/save';
import { eventOf } from '../../../analysis/inventory/item';
import type { Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import { readPayload } from '../../../analysis/simulation/run';
import { movePaths, titleOf, type Scenario } from '../../../analysis/simulation/scenario';
import { verdictsOn } from '../../../analysis/simulation/simulate';
import { OUTCOME_MEANINGS, verdictAsText, type Verdict } from '../../../analysis/simulation/verdict';
import { capabilityOf, HOSTS } from '../../../hosts';
import type { Host } from '../../../hosts/host';
import { OUTCOMES } from '../../../hosts/simulator';
import { Disk } from '../../../platform/disk';
import { Refusal } from '../../../platform/errors';
import type { Fields } from '../../../platform/unknown';
import { sessionsOf } from '../../../sessions/steps/listing';
import { SessionReader } from '../../../sessions/steps/session-reader';
import { cancellably } from '../notify';
import { previewOperation } from '../run-plan';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { saveAll } from '../unsaved';
import type { Target } from './target';

/** A step of a session by their ids, or the path of a dry run's payload. */
type CallTarget = Target & { session?: string; step?: string; payload?: string };

interface Recorded {
  readonly inventory: Inventory;
  readonly host: Host;
  readonly payload: Fields;
  /** Unset for a whole call. */
  readonly event?: string;
}

/** Runs today's hooks on the call of a step. */
export async function replay(services: Services, target: CallTarget = {}): Promise<void> {
  await saveAll();
  const recorded = fromStep(services, target);
  const { project } = recorded.inventory;
  await services.reports.showResult('Replay', project, async () =>
    verdictAsText(await verdictOn(recorded, { payload: recorded.payload }), project),
  );
}

export async function saveAsTest(services: Services, target: CallTarget = {}): Promise<void> {
  await saveAll();
  const recorded = target.payload ? await fromDryRun(services, target.payload) : fromStep(services, target);
  const { inventory, host, payload, event } = recorded;
  const scenario = scenarioToSave(inventory, host, payload, event);
  const today = (await verdictOn(recorded, scenario)).outcome;
  const items = [...new Set([today, ...OUTCOMES])].map((label) => ({
    label,
    description: `${OUTCOME_MEANINGS[label]}${label === today ? ' This is what happens today.' : ''}`,
  }));
  const choice = await vscode.window.showQuickPick(items, {
    title: titleOf(scenario),
    placeHolder: 'What should happen?',
  });
  if (!choice) return;
  await previewOperation(services, {
    context: services.projects.contextAt(inventory.project),
    plan: (context) => ({
      changes: [{ ...appendCase(context, host, scenario, choice.label), reason: 'a new test' }],
      conflicts: [],
      notes: [],
      placesRuntime: false,
    }),
    verb: 'Save Test',
    done: 'The test is saved.',
    nextSteps: { 'Show Tests': () => vscode.commands.executeCommand('workbench.view.testing.focus') },
  });
}

async function verdictOn({ inventory, host }: Recorded, scenario: Scenario): Promise<Verdict> {
  const [verdict] = await cancellably('Running the hooks', (signal) =>
    verdictsOn(inventory, scenario, [host], signal),
  );
  return verdict as Verdict;
}

async function fromDryRun({ payloads, projects }: Services, path: string): Promise<Recorded> {
  const owner = payloads.ownerOf(path);
  if (!owner) throw new Refusal('This payload belongs to no hook.');
  const { inventory, item } = resolveItem({ ...projects.contextAt(owner.project), disk: new Disk() }, owner);
  const payload = readPayload((await vscode.workspace.openTextDocument(path)).getText());
  const event = item.hook ? eventOf(item) : undefined;
  return { inventory, host: item.file.host, payload, event };
}

function fromStep({ projects }: Services, { project = '', session: id, step }: CallTarget): Recorded {
  const context = projects.at(project)?.context;
  const session = context && sessionsOf(context).find((each) => each.id === id);
  const host = Object.values(HOSTS).find((each) => each.id === session?.host);
  if (!context || !session || !host) throw new Refusal('Choose a step in the timeline first.');
  const reader = new SessionReader(session, context);
  const call = reader.readRecording().calls.find((each) => each.id === step);
  const [first] = capabilityOf(host, 'simulator').eventSequence.ofCall();
  const payload = call && first && reader.hookInput(call.key, first.event);
  if (!payload)
    throw new Refusal(
      `The input of this call is not in a transcript of ${host.title}, and Tackle's log never holds it.`,
    );
  // The session may have run in another worktree.
  return {
    inventory: scan({ ...context, disk: new Disk() }),
    host,
    payload: movePaths(payload, session.project, project),
  };
}
