import * as vscode from 'vscode';
import { HOSTS } from '../../hosts';
import { RateLimitWatcher, type RateLimitAlert } from '../../packs/context/handoff/rate-limits';
import { handoffOf, titleOf } from '../../packs/context/handoff/read';
import { attempt } from '../../platform/errors';
import { alertInterval } from '../../platform/poller';
import { notify } from './notify';
import type { Project, Projects } from './projects';

const ANNOUNCED = 'announcedStoppages';

const WORDS = { rate_limit: 'has hit a rate limit', outage: 'has stopped for an outage of its service' };

/** Tells the user when a host can no longer reach its model, and offers another. `memento` outlasts a reload. */
export function announceRateLimits(projects: Projects, memento: vscode.Memento): { dispose(): void } {
  const watcher = new RateLimitWatcher(memento.get(ANNOUNCED));
  const poll = (): void => {
    for (const project of projects.all) {
      for (const alert of watcher.takeNew(project.context.project)) {
        announce(project, alert);
        void memento.update(ANNOUNCED, watcher.state);
      }
    }
  };
  return projects.poller.subscribe(poll, alertInterval);
}

function announce({ name, context: { project } }: Project, { key, host, failure }: RateLimitAlert): void {
  const handoff = attempt(() => handoffOf(project, key, vscode.workspace));
  const goal = handoff?.goal ? `, on “${titleOf(handoff)}”` : '';
  const target = { project, session: key };
  notify(
    'warning',
    `${HOSTS[host].title} ${WORDS[failure]} in ${name}${goal}. You can go on in another host.`,
    {
      'Continue in…': () => vscode.commands.executeCommand('tackle.continueIn', target),
      'Show Handoff': () => vscode.commands.executeCommand('tackle.showHandoff', target),
    },
  );
}
