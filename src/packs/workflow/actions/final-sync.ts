import type { Action } from '../action';
import { sync } from './sync';

/** A sync that is about no task in particular, and so takes in what the session's last turn has changed. */
export const finalSync: Action = (context) => sync({ ...context, task: undefined });
