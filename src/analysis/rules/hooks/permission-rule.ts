import { hostRule } from './support/host-rule';

export const permissionRule = hostRule('permission-rule');
