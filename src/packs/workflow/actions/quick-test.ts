import { gitStatus } from '../../../platform/git/status';
import { testsNear } from '../../context/tests-near';
import { filesOf, skipped, type Action } from '../action';
import { custom } from './custom';
import { runFound, toolchainsOf } from '../toolchains';
import { test } from './test';

/** More would not fit on every system's command line, and are hardly quicker than all. */
const MAX_FILES = 50;

export const quickTest: Action = async (context) => {
  const { project, subject, board, settings } = context;
  const tests = await testsNear(
    project,
    subject ? filesOf(subject, board) : (gitStatus(project)?.dirty ?? []),
  );
  if (tests.length === 0) return skipped('No test is related to the changed files.');
  const { only } =
    toolchainsOf(context).find((chain) => tests.every((file) => chain.only?.files.test(file))) ?? {};
  // A project that names its test command has a reason to, so no other is guessed at.
  const named = settings.config.actions.get('test')?.run;
  if (named) return custom(context, named);
  return only && tests.length <= MAX_FILES ? runFound(context, only.line(tests), 'test') : test(context);
};
