import * as vscode from 'vscode';
import { readStateJson } from '../base/state-folder';
import { stoppageIn, stoppagePath, type Stoppage } from '../handoff/failure';
import { HOSTS, isHostId } from '../hosts';
import { notify } from './notify';
import type { Project, Projects } from './projects';

const LOOK_EVERY_MS = 1000;
/** One from before the window opened is still news for a while. */
const NEWS_FOR_MS = 10 * 60_000;

const WORDS = { rate_limit: 'has hit a rate limit', outage: 'has stopped for an outage of its service' };

/** Tells the user when a host can no longer reach its model, and offers another. */
export function announceStoppages(projects: Projects): vscode.Disposable {
  const told = new Map<string, number>();
  const timer = setInterval(() => {
    for (const project of projects.all) {
      const folder = project.context.project;
      const stoppage = stoppageIn(readStateJson(stoppagePath(folder)));
      if (!stoppage || told.get(folder) === stoppage.timeMs) continue;
      told.set(folder, stoppage.timeMs);
      if (Math.abs(Date.now() - stoppage.timeMs) < NEWS_FOR_MS) announce(project, stoppage);
    }
  }, LOOK_EVERY_MS);
  return new vscode.Disposable(() => clearInterval(timer));
}

function announce({ name, context: { project } }: Project, { host, failure }: Stoppage): void {
  if (failure === 'error' || !isHostId(host)) return;
  notify(
    'warning',
    `${HOSTS[host].title} ${WORDS[failure]} in ${name}. Its handoff is written, so you can go on in another host.`,
    {
      'Continue in…': () => vscode.commands.executeCommand('tackle.continueIn', { project }),
      'Show Handoff': () => vscode.commands.executeCommand('tackle.showHandoff', { project }),
    },
  );
}
