import type { Firing } from '../../firing';
import { callIn, meets } from './condition';
import { course } from './course';
import { invocation } from './invocation';
import { judge } from './judge';
import { payload } from './payload';

export const firing: Firing = { course, meets, payload, callIn, invocation, judge };
