import type { Action } from '../action';
import { runFound, toolchainsOf } from '../toolchains';

export const lint: Action = (turn) =>
  runFound(turn, toolchainsOf(turn).find((chain) => chain.lint)?.lint, 'lint');
