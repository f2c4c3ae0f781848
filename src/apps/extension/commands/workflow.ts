import { join } from 'node:path';
import { HOOKS, MODE_NAMES, MODES } from '../../../packs/workflow/catalogue';
import { readHistory } from '../../../packs/workflow/history';
import { formatHistory } from '../../../packs/workflow/history-text';
import { hasWorkflow, requireWorkflow } from '../../../packs/workflow/installed';
import type { WorkflowSetting } from '../../../packs/workflow/overrides';
import { changeSetting, settingsOf } from '../../../packs/workflow/settings';
import { Disk } from '../../../platform/disk';
import { CONFIG_FILE } from '../../../platform/layout';
import type { SetupContext } from '../../../setup/components/context';
import { inEditorWords } from '../equivalents';
import type { HealthNode } from '../health/node';
import { notify } from '../notify';
import type { Services } from '../services';
import { saveFiles } from '../unsaved';
import { askChoice } from './ask';
import { projectFor, type Target } from './target';

type HookTarget = Target & Pick<HealthNode, 'workflowHook'>;

export async function toggleWorkflowHook(services: Services, target?: HookTarget): Promise<void> {
  const context = await contextFor(services, target);
  if (!context) return;
  const { hooks } = settingsOf(context);
  const choices = hooks.map((value) => ({
    label: value.hook,
    description: `${value.enabled ? 'on' : 'off'} · ${HOOKS[value.hook].fires}`,
    value,
  }));
  const chosen =
    hooks.find(({ hook }) => hook === target?.workflowHook) ??
    (await askChoice('Workflow', 'Switch which hook?', choices));
  if (chosen)
    change(context, [chosen.hook, !chosen.enabled], `${chosen.hook} is ${chosen.enabled ? 'off' : 'on'}`);
}

export async function setWorkflowMode(services: Services, target?: Target): Promise<void> {
  const context = await contextFor(services, target);
  if (!context) return;
  const now = settingsOf(context).mode;
  const choices = MODE_NAMES.map((value) => ({
    label: value,
    description: value === now ? 'current' : '',
    detail: MODES[value],
    value,
  }));
  const mode = await askChoice('Workflow', 'Which mode?', choices);
  if (!mode) return;
  await saveFiles([join(context.project, CONFIG_FILE)]);
  changeSetting(context, ['mode', mode], true);
  notify('info', `The mode is ${mode}, and saved in ${CONFIG_FILE}.`);
}

export async function showWorkflowHistory(services: Services, target?: HookTarget): Promise<void> {
  const { project } = (await contextFor(services, target)) ?? {};
  if (!project) return;
  const only = target?.workflowHook;
  const runs = readHistory(project, new Disk()).filter(({ hook }) => !only || hook === only);
  await services.reports.show(
    `History of ${only ?? 'the workflow'}`,
    inEditorWords(formatHistory(runs)),
    project,
  );
}

async function contextFor(services: Services, target?: Target): Promise<SetupContext | undefined> {
  const context = (await projectFor(services, target, (project) => hasWorkflow(project.context)))?.context;
  if (context) requireWorkflow(context);
  return context;
}

function change(context: SetupContext, setting: WorkflowSetting, words: string): void {
  notify('info', `${words} ${changeSetting(context, setting)}.`, {
    'Save in hooks.yaml': async () => {
      await saveFiles([join(context.project, CONFIG_FILE)]);
      changeSetting(context, setting, true);
    },
  });
}
