import type { Action } from '../action';
import { runFound, toolchainsOf } from '../toolchains';

export const test: Action = (context) =>
  runFound(
    context,
    toolchainsOf({ ...context, project: context.checkout }).find((chain) => chain.test)?.test,
    'test',
  );
