import type { Action } from '../action';
import { sync } from './sync';

/** A sync that is about no task in particular, and so takes in the tasks that the session's last turn has edited. */
export const finalSync: Action = (context) => sync({ ...context, task: undefined });
