import { agentOf } from '../../hosts/agent-shell';
import type { ProjectContext } from '../../hosts/host';
import { repositoryRoot } from '../../platform/git/folder';
import { otherCheckouts } from '../../platform/git/worktrees';
import { ancestorPids } from '../../platform/processes/ancestors';
import { sessionKey } from '../../platform/state-folder';
import { sessionAbove } from '../../sessions/running';
import { USER, type Actor } from './claims';

/** Who runs this command, and where. */
export function actorOf(context: ProjectContext): Actor {
  const [{ project }, { variables }] = [context, context.environment];
  const agent = agentOf(variables);
  const root = variables.TACKLE_CALLED_FROM && repositoryRoot(variables.TACKLE_CALLED_FROM);
  const folder = otherCheckouts(project).find((each) => each.root === root)?.project;
  if (!agent) return { owner: USER, folder };
  const named = sessionKey(agent.host, agent.session ?? '');
  const owner = agent.session ? named : (sessionAbove(project, named, ancestorPids()) ?? named);
  return { owner, folder };
}
