import { planTracing, tracingState } from '../../../setup/trace-hooks';
import { runOperation } from '../run-plan';
import type { Services } from '../services';
import { projectFor, type Target } from './target';

/** Switches it off if it is on, and else on. It asks first, since a link may have been meant the other way. */
export async function traceHooks(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  if (!project) return;
  const wanted = tracingState(project.context) !== 'on';
  await runOperation(services, {
    context: project.context,
    plan: (context) => planTracing(context, wanted),
    verb: wanted ? 'Trace Hooks' : 'Stop Tracing',
    question: wanted
      ? `Record each hook's time and exit code in ${project.name}?`
      : `Stop tracing hooks in ${project.name}?`,
    done: `Trace Hooks is ${wanted ? 'on' : 'off'}.`,
  });
}
