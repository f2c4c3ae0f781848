// What the commands of an action find in their environment.
import { jsonValue } from '../../formats/json';
import type { ProjectContext } from '../../hosts/host';
import type { Variables } from '../../platform/environment';
import { resolveSymlinks } from '../../platform/paths';
import { clip } from '../../platform/text';
import { asFields, asList } from '../../platform/unknown';
import type { ActionContext } from './action';
import { isBoundary } from './event';

/** An environment has only so much room, and the least on Windows. */
const MAX_NOTES = 20_000;

export function variablesFor(context: ActionContext): Variables {
  const { board, subject, task, event, settings } = context;
  const family = subject
    ? [subject, ...board.ancestorsOf(subject), ...(task ? board.ancestorsOf(task) : [])]
    : [];
  const idOf = (type: string): string => family.find((each) => each.type === type)?.id ?? '';
  return {
    ...context.environment.variables,
    // The editor sets it to run Tackle. It would break a project's own Electron.
    ELECTRON_RUN_AS_NODE: undefined,
    TASK_ID: task?.id ?? '',
    TASK_TITLE: task?.title ?? '',
    TASK_TYPE: task?.type ?? '',
    TASK_NOTES: clip(event.notes ?? '', MAX_NOTES).replaceAll('\0', ''),
    STORY_ID: idOf('story'),
    EPIC_ID: idOf('epic'),
    BOUNDARY_TYPE: isBoundary(event.hook) ? event.hook.replace('post-', '') : '',
    SESSION_MODE: settings.mode,
    TACKLE_RUNNING_HOOKS: JSON.stringify({
      ...runningByProject(context.environment.variables),
      [resolveSymlinks(context.project)]: [...hooksAbove(context), event.hook],
    }),
  };
}

/** The project's hooks whose actions have led to this process. None of them fires in it again, so nothing can loop. */
export function hooksAbove({ project, environment }: ProjectContext): readonly unknown[] {
  return asList(runningByProject(environment.variables)[resolveSymlinks(project)]);
}

function runningByProject(variables: Variables): Readonly<Record<string, unknown>> {
  return asFields(jsonValue(variables.TACKLE_RUNNING_HOOKS ?? ''));
}
