import * as vscode from 'vscode';
import { planRestoreWiring } from '../../setup/components/restore';
import { notify } from './notify';
import type { Project } from './projects';
import { runOperation } from './run-plan';
import type { Services } from './services';

/** A checkout, or Tackle's own command line, changes the settings a moment before the lock. */
const SETTLE_MS = 1000;

/** Speaks up, once each time, when something else has taken Tackle's hooks out of a project's settings. */
export function offerToRestoreWiring(services: Services): vscode.Disposable {
  const { projects } = services;
  let offered = new Set<string>();
  const offer = (): void => {
    const unwired = vscode.workspace.isTrusted
      ? projects.all.filter((project) => unwiredIds(project).length > 0)
      : [];
    for (const project of unwired.filter(({ context }) => !offered.has(context.project))) {
      const ids = unwiredIds(project);
      notify(
        'warning',
        `Something took Tackle's hooks out of the settings of ${project.name}: ${ids.join(', ')}.`,
        {
          Restore: () =>
            runOperation(services, {
              context: project.context,
              plan: planRestoreWiring,
              verb: 'Restore',
              done: "Tackle's hooks are back.",
            }),
        },
      );
    }
    offered = new Set(unwired.map(({ context }) => context.project));
  };
  let timer: NodeJS.Timeout | undefined;
  const offerSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(offer, SETTLE_MS);
  };
  return vscode.Disposable.from(
    projects.onDidChange(offerSoon),
    vscode.workspace.onDidGrantWorkspaceTrust(offerSoon),
    {
      dispose: () => clearTimeout(timer),
    },
  );
}

function unwiredIds({ health }: Project): string[] {
  return health.rows.filter(({ component }) => component?.isUnwired).map(({ id }) => id);
}
