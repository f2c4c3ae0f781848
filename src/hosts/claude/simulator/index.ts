import { callIn } from '../../samples';
import type { Simulator } from '../../simulator';
import { meets } from './condition';
import { eventSequence } from './event-sequence';
import { invocation } from './invocation';
import { judge } from './judge';
import { payload } from './payload';
import { ruleFor } from './permissions';

export const simulator: Simulator = { eventSequence, meets, payload, callIn, invocation, judge, ruleFor };
