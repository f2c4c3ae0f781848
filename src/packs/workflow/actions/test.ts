import type { Action } from '../action';
import { runFound, toolchainsOf } from '../toolchains';

export const test: Action = (turn) =>
  runFound(turn, toolchainsOf(turn).find((chain) => chain.test)?.test, 'test');
