import { hostRule } from './support/host-rule';

export const pluginManifest = hostRule('plugin-manifest');
