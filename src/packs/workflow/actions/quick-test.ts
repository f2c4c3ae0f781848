import { posix } from 'node:path';
import { gitStatus } from '../../../platform/git/status';
import { testsNear } from '../../context/tests-near';
import { filesOf, skipped, type Action } from '../action';
import { quoted } from '../command';
import { runFound, toolchainsOf } from '../toolchains';
import { custom } from './custom';
import { test } from './test';

/** More would not fit on every system's command line, and are hardly quicker than all. */
const MAX_FILES = 50;

export const quickTest: Action = async (context) => {
  const { checkout: project, subject, board, settings } = context;
  const tests = await testsNear(
    project,
    subject ? filesOf(subject, board) : (gitStatus(project)?.dirty ?? []),
  );
  if (tests.length === 0) return skipped('No test is related to the changed files.');
  const { only } =
    toolchainsOf({ ...context, project }).find((chain) =>
      tests.every((file) => chain.only?.files.test(file)),
    ) ?? {};
  // A project that names its test command has a reason to, so no other is guessed at.
  const named = settings.config.actions.get('test')?.run;
  if (named) return custom(context, named);
  if (!only || tests.length > MAX_FILES) return test(context);
  const paths = only.takesFolders ? [...new Set(tests.map((file) => `./${posix.dirname(file)}`))] : tests;
  return runFound(context, `${only.command} ${quoted(paths, context.environment)}`, 'test');
};
