import { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import type { BackgroundJob } from './background';
import { fire } from './fire';
import { endOverrides } from './overrides';
import { noteStart } from './session-start';
import { forgetSession } from './sessions';
import { settingsOf } from './settings';

/** The other end of `fireInBackground`. */
export async function runBackgroundJob(
  { project, events, session }: BackgroundJob,
  environment: Environment,
): Promise<void> {
  const context = { project, environment, disk: new Disk() };
  // Read first, since a session's toggles hold for its last hook too.
  const settings = settingsOf(context);
  if (session && events[0]?.hook === 'pre-session') noteStart(project, session);
  if (session && events[0]?.hook === 'post-session') {
    endOverrides(project, session);
    forgetSession(project, session);
  }
  await fire(context, events, { isUnseen: true, session, settings });
}
