import * as vscode from 'vscode';
import { reportingErrors } from '../notify';
import type { Services } from '../services';
import { compare, disable, enable, openScript, reset, update } from './one-component';
import { dismissNotice, installRuntime } from './notices';
import { openTimeline } from './open-timeline';
import type { Target } from './target';
import { tour } from './tour';
import { install, preview, uninstall, updateAll } from './whole-project';

type Command = (services: Services, target?: Target) => unknown;

const COMMANDS: Readonly<Record<string, Command>> = {
  install,
  preview,
  updateAll,
  uninstall,
  update,
  compare,
  reset,
  enable,
  disable,
  openScript,
  openTimeline,
  installRuntime,
  dismissNotice,
  tour,
};

export function registerCommands(services: Services): vscode.Disposable {
  const registrations = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`tackle.${name}`, (target?: Target) =>
      reportingErrors(() => {
        services.projects.refresh();
        return command(services, target);
      }),
    ),
  );
  return vscode.Disposable.from(...registrations);
}
