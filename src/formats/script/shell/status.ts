import { isExact, type Value } from '../value';

export const SUCCESS: Value = [{ kind: 'literal', value: 0 }];
const FAILURE: Value = [{ kind: 'literal', value: 1 }];
export const SUCCESS_OR_FAILURE: Value = [...SUCCESS, ...FAILURE];

export function statusOf(succeeds: boolean | undefined): Value {
  return succeeds === undefined ? SUCCESS_OR_FAILURE : succeeds ? SUCCESS : FAILURE;
}

export function failuresIn(status: Value): Value {
  return status.filter((atom) => !isExact(atom) || Number(atom.value) !== 0);
}
