import type { Action } from '../action';
import { runFound, toolchainsOf } from '../toolchains';

export const test: Action = (context) =>
  runFound(context, toolchainsOf(context).find((chain) => chain.test)?.test, 'test');
