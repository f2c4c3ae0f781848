import * as vscode from 'vscode';
import type { Location } from '../../../platform/text';
import { reportingErrors, reveal } from '../notify';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { audit, formatTasks } from './cli';
import { compare } from './compare';
import { copyToHost } from './copy-to-host';
import { dismissNotice } from './dismiss-notice';
import { doctor } from './doctor';
import { explain } from './explain';
import { clearFilter, filter, find } from './find';
import { fix } from './fix';
import { continueIn, showHandoff } from './handoff';
import { replay, saveAsTest } from './hook-tests';
import { inspect } from './inspect';
import { install } from './install';
import { installRuntime } from './install-runtime';
import { move } from './move';
import { createAgent, createSkill } from './new-definition';
import { createHook } from './new-hook';
import { openScript } from './open-script';
import { openTimeline } from './open-timeline';
import { applyPreview, preview } from './preview';
import { reset } from './reset';
import { runHook } from './run-hook';
import { explainSkill, showUnusedSkills } from './skills';
import { disable, enable } from './switch';
import type { Target } from './target';
import * as taskCommands from './tasks';
import { tour } from './tour';
import { traceHooks } from './trace-hooks';
import { uninstall } from './uninstall';
import { update, updateAll } from './update';
import * as workflowCommands from './workflow';

type Command = (services: Services, target?: Target & { location?: Location }) => unknown;

const COMMANDS: Readonly<Record<string, Command>> = {
  find,
  filter,
  clearFilter,
  fix,
  install,
  preview,
  applyPreview,
  // A button's label is fixed, so the one that says Install is a command of its own.
  installPreview: applyPreview,
  updateAll,
  uninstall,
  update,
  compare,
  reset,
  enable,
  disable,
  explain,
  explainSkill,
  showUnusedSkills,
  inspect,
  runHook,
  traceHooks,
  saveAsTest,
  replay,
  move,
  copyToHost,
  newSkill: createSkill,
  newAgent: createAgent,
  newHook: createHook,
  openScript,
  openTimeline,
  installRuntime,
  dismissNotice,
  tour,
  doctor,
  audit,
  formatTasks,
  showHandoff,
  continueIn,
  ...taskCommands,
  ...workflowCommands,
  reveal: (_, target) => target?.location && reveal(target.location),
};

/** These neither write nor run anything. All others are refused in Restricted Mode, where a menu only hides them. */
const READ_ONLY = new Set([
  'clearFilter',
  'compare',
  'explain',
  'explainSkill',
  'filter',
  'find',
  'inspect',
  'openScript',
  'openTimeline',
  'preview',
  'reveal',
  'showHandoff',
  'showTask',
  'showUnusedSkills',
  'showWorkflowHistory',
  'tour',
]);

export function registerCommands(services: Services): vscode.Disposable {
  const registrations = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`tackle.${name}`, (target?: Target) =>
      reportingErrors(() => {
        if (target && !services.clicks.accept(name, target)) return undefined;
        if (!READ_ONLY.has(name)) requireTrust();
        services.projects.refresh();
        return command(services, target);
      }),
    ),
  );
  return vscode.Disposable.from(...registrations);
}
