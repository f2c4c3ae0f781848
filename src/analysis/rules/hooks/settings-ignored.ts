import { hostRule } from './support/host-rule';

export const settingsIgnored = hostRule('settings-ignored');
