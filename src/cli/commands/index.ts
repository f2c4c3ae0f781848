import { activity } from './activity';
import { check } from './check';
import { compare } from './compare';
import { disable } from './disable';
import { enable } from './enable';
import { hooks } from './hooks';
import { install } from './install';
import { lsp } from './lsp';
import { reset } from './reset';
import { status } from './status';
import { task } from './task';
import { uninstall } from './uninstall';
import { update } from './update';

export const COMMANDS = [
  status,
  check,
  activity,
  task,
  hooks,
  install,
  update,
  compare,
  reset,
  enable,
  disable,
  uninstall,
  lsp,
];
