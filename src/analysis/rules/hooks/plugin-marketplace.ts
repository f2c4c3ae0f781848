import { hostRule } from './support/host-rule';

export const pluginMarketplace = hostRule('plugin-marketplace');
