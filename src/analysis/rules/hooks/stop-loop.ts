import type { Rule } from '../rule';
import { codeOf } from './support/answers';
import { commandSpan, eventFactsOf, runsInBackground } from './support/table';

export const stopLoop: Rule = {
  id: 'stop-loop',
  *check(file, { disk }) {
    const { blockingExit, blockingAnswer, contextAnswer } = file.host.hookFacts;
    for (const hook of file.hooks) {
      const flag = eventFactsOf(file, hook)?.repeatFlag;
      if (!flag || runsInBackground(file, hook)) continue;
      const code = codeOf(hook, disk);
      const exits =
        code.exits.has(String(blockingExit)) &&
        hook.launches.some(({ decidesExit, program }) => decidesExit && program !== 'true');
      const goesOn =
        exits || code.has(blockingAnswer) || (contextAnswer !== undefined && code.has(contextAnswer));
      if (!goesOn || code.isPartial || code.has(new RegExp(flag))) continue;
      yield {
        severity: 'warning',
        span: commandSpan(hook),
        hooks: [hook],
        message: `This hook can make the agent go on, but never reads ${flag}, so ${file.host.title} may repeat paid turns until it gives up. Exit with 0 when that field of the input is true.`,
      };
    }
  },
};
