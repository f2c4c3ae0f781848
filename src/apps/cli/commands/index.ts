import { activity } from './activity';
import { audit } from './audit';
import { bench } from './bench';
import { callers } from './callers';
import { check } from './check';
import { compare } from './compare';
import { doctor } from './doctor';
import { handoff } from './handoff';
import { hook } from './hook';
import { hooks } from './hooks';
import { install } from './install';
import { lsp } from './lsp';
import { pack } from './pack';
import { plugin } from './plugin';
import { reset } from './reset';
import { search } from './search';
import { status } from './status';
import { structure } from './structure';
import { disable, enable } from './switch';
import { task } from './task';
import { uninstall } from './uninstall';
import { update } from './update';

/** By the heading that they have in the help. */
export const COMMANDS = {
  'See what works:': [status, check, hooks, enable, disable, doctor],
  'Follow the agent:': [activity, handoff, task],
  'Ask about the code:': [search, pack, callers, structure, audit],
  "Manage Tackle's own hooks and skills:": [install, update, compare, reset, uninstall, plugin, bench],
  'For other programs to call:': [lsp, hook],
};
