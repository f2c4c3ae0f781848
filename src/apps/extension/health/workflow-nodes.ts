import * as vscode from 'vscode';
import { HOOKS, MODES } from '../../../packs/workflow/catalogue';
import type { ConfigFault } from '../../../packs/workflow/config/model';
import { formatFault } from '../../../packs/workflow/config/parse';
import { type Run, type RunStatus } from '../../../packs/workflow/history';
import { runInLines } from '../../../packs/workflow/history-text';
import type { HookSettings } from '../../../packs/workflow/settings';
import { titleOf } from '../../../packs/workflow/wording';
import { locate, oneLine } from '../../../platform/text';
import { inEditorWords } from '../equivalents';
import type { Workflow } from '../workflow/workflows';
import { SEVERITY_ICONS, STATE_LOOKS } from './looks';
import type { HealthNode } from './node';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const NOT_RUN = new vscode.ThemeIcon('circle-large-outline');
const RUN_ICONS: Record<RunStatus, vscode.ThemeIcon> = {
  success: STATE_LOOKS.healthy.icon,
  warning: SEVERITY_ICONS.warning,
  failed: SEVERITY_ICONS.error,
  skipped: NOT_RUN,
};

export function workflowNode(project: string, { settings, history, pauses }: Workflow): HealthNode {
  const { mode, isModeToggled, lapsedMode, config, hooks, isTrusted } = settings;
  const remarks = [
    ...pauses.map((run) => pauseItem(project, run)),
    ...config.faults.map(faultItem),
    ...(isTrusted
      ? []
      : [
          remark(
            'Commands do not run',
            'Trust this workspace to let actions test, lint and commit.',
            'warning',
          ),
        ]),
  ];
  const item = new vscode.TreeItem('Workflow', remarks.length > 0 ? Expanded : Collapsed);
  // With that in its id, it opens when there is something to say.
  item.id = [project, 'workflow', remarks.length > 0].join('\0');
  item.description = [
    mode,
    isModeToggled && 'this session',
    lapsedMode && `${lapsedMode} ended with its session`,
    pauses.length > 0 && 'paused',
  ]
    .filter(Boolean)
    .join(' · ');
  item.tooltip = `${mode}: ${MODES[mode]}`;
  item.accessibilityInformation = { label: `Workflow, ${item.description}` };
  item.contextValue = 'workflow';
  const rows = hooks.map((each) =>
    hookNode(
      project,
      each,
      history.find(({ hook }) => hook === each.hook),
    ),
  );
  return { item, project, children: [...remarks.map((each) => ({ item: each, project })), ...rows] };
}

function hookNode(
  project: string,
  { hook, enabled, isToggled, actions, skipped }: HookSettings,
  last?: Run,
): HealthNode {
  const state = `${enabled ? 'on' : 'off'}${isToggled ? ' for this session' : ''}`;
  const list = oneLine(actions.filter((name) => !skipped.includes(name)).join(', ')) || 'no actions';
  const item = new vscode.TreeItem(hook);
  item.id = [project, 'workflow', hook].join('\0');
  item.description = `${state} · ${list}`;
  item.iconPath = enabled ? RUN_ICONS[last?.status ?? 'skipped'] : STATE_LOOKS.disabled.icon;
  item.tooltip = [
    `It fires ${HOOKS[hook].fires}, and runs ${list}.`,
    '',
    ...(last ? runInLines(last).map(inEditorWords) : ['It has not run lately.']),
  ].join('\n');
  item.accessibilityInformation = {
    label: [hook, state, list, ...(last ? [`last run: ${last.status}`] : [])].join(', '),
  };
  item.contextValue = 'workflowHook';
  return { item, project, workflowHook: hook };
}

function pauseItem(project: string, run: Run): vscode.TreeItem {
  const item = remark(`Paused in ${titleOf(run)}`, inEditorWords(run.message ?? ''), 'error');
  item.command = { title: 'Show History', command: 'tackle.showWorkflowHistory', arguments: [{ project }] };
  return item;
}

function faultItem(fault: ConfigFault): vscode.TreeItem {
  const item = remark('Held up by the configuration', formatFault(fault), 'error');
  item.command = {
    title: 'Open',
    command: 'tackle.reveal',
    arguments: [{ location: locate(fault.source, fault.span.start) }],
  };
  return item;
}

function remark(title: string, message: string, severity: 'warning' | 'error'): vscode.TreeItem {
  const item = new vscode.TreeItem(oneLine(title));
  item.description = oneLine(message);
  item.tooltip = `${title}\n${message}`;
  item.iconPath = SEVERITY_ICONS[severity];
  return item;
}
