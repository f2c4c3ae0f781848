import { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { forgetSession } from '../../sessions/running';
import { contentCheck } from '../tasks/files/contents';
import type { BackgroundJob } from './background';
import { fire } from './fire';
import { endOverrides } from './overrides';
import { noteIfPlain, sessionStarts } from './plain-start';
import { recoverKilled } from './recovery';
import { settingsOf } from './settings';

/** The other end of `fireInBackground`. */
export async function runBackgroundJob(
  { project, events, session }: BackgroundJob,
  environment: Environment,
): Promise<void> {
  const context = { project, environment, disk: new Disk() };
  // Read first, since a session's toggles hold for its last hook too.
  const settings = settingsOf(context);
  if (session && events[0]?.hook === 'pre-session') {
    sessionStarts.write({ project, key: session }, { timeMs: Date.now() });
    noteIfPlain(project, context.disk, settings);
  }
  if (session && events[0]?.hook === 'post-session') {
    endOverrides(project, session);
    forgetSession({ project, key: session });
  }
  await recoverKilled(context);
  await fire(context, events, { isUnseen: true, session, settings, unexplained: contentCheck(context) });
}
