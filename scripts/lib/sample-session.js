// Two turns of the real Claude Code in the sample shop, for the timeline's picture.
import { setTimeout as sleep } from 'node:timers/promises';
import { runClaude } from '../../test/support/claude.js';
import { bash, call, calls } from '../../test/support/model.js';
import { executable } from '../../test/support/sandbox.js';
import { commitAll } from '../../test/support/tasks.js';

const TAX = 'The tax rate is now 19%. Fix it, and have the change reviewed.';
const DISCOUNTS = 'Add a discount code, and commit it.';
const REVIEW = 'Review the change.';

/** It has a slow formatter, a guard that blocks, a failed command, edits and a subagent. */
export async function runSampleSession(shop) {
  shop.write({
    '.claude/hooks/format.sh': executable('#!/bin/sh\nsleep 3\n'),
    '.claude/hooks/guard.sh':
      "grep -q no-verify || exit 0\necho 'Do not skip the commit hooks.' >&2\nexit 2\n",
  });
  commitAll(shop);
  const file = (name) => ({ file_path: shop.path(name) });
  /** What the model answers in each conversation, by its first prompt. Nothing ends a turn. */
  const answers = {
    [TAX]: [
      calls(['Read', file('src/tax.js')], ['Read', file('test/cart.test.js')]),
      call('Edit', { ...file('src/tax.js'), old_string: '120', new_string: '119' }),
      bash('npm test'),
      call('Edit', { ...file('test/cart.test.js'), old_string: '3.6', new_string: '3.57' }),
      bash('npm test'),
      call('Agent', {
        description: REVIEW,
        prompt: REVIEW,
        subagent_type: 'reviewer',
        run_in_background: false,
      }),
      undefined,
      call('Write', { ...file('src/discount.js'), content: 'export const CODES = { WELCOME: 0.1 };\n' }),
      bash('npm test'),
      bash('git commit --all --no-verify'),
    ],
    [REVIEW]: [call('Read', file('src/tax.js')), call('Grep', { pattern: 'tax', path: 'src' })],
  };
  const script = async ({ messages }) => {
    const prompt = Object.keys(answers).find((each) => JSON.stringify(messages[0]).includes(each));
    const answer = answers[prompt]?.shift() ?? { text: 'Done.' };
    return sleep(700, { ...answer, cached: 14_000 + JSON.stringify(messages).length });
  };
  await runClaude(shop, { prompt: TAX, script, timeout: 180_000 });
  await runClaude(shop, { prompt: DISCOUNTS, args: ['--continue'], script, timeout: 180_000 });
}
