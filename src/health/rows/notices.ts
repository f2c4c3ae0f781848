import { accessSync, constants, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { awaitsTrust, isOnlyOthersHost } from '../../analysis/inventory/activation';
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { readingsOf } from '../../analysis/inventory/readers';
import { remarkOf } from '../../analysis/status/remark';
import { settingsError } from '../../analysis/status/status';
import { nodeOnPath } from '../../platform/editor-node';
import { attempt } from '../../platform/errors';
import { runtimeFolder, STATE_FOLDER } from '../../platform/layout';
import { ancestors, projectRelative } from '../../platform/paths';
import { isRedirected } from '../../platform/state-folder';
import { locate } from '../../platform/text';
import { listFailures } from '../../sessions/activity/failures';
import { activityFolder } from '../../sessions/activity/log-files';
import { PACKS } from '../../setup/components/catalogue';
import type { SetupContext } from '../../setup/components/context';
import { ignoresEverything } from '../../setup/components/ignore-file';
import type { Lock } from '../../setup/components/lock';
import { nodeAdvice } from '../../setup/components/node-advice';
import { runtimeState } from '../../setup/components/runtime';
import { tracingState } from '../../setup/trace-hooks';
import type { Share } from '../check/discovery';
import { mergeAcrossHosts } from '../check/merge-across-hosts';
import { configReports, type Report } from '../check/report';
import { causeFirst } from './cause-first';
import type { Notice } from './model';

/** A hook that fails once and then works again should not stay in the tree for ever. */
const FAILURE_SHOWN_MS = 24 * 60 * 60 * 1000;

/** Files that are dropped whole or cannot be read, and so may have no row to show it. */
export function fileNotices(project: string, { inventory, files, unreadable }: Share): Notice[] {
  const dropped = files.flatMap((file): Notice[] => {
    const error = settingsError(file, inventory);
    return error
      ? [
          {
            ...causeFirst(remarkOf(error)),
            kind: 'file',
            title: `${projectRelative(project, file.source.path)} ${file.place.format?.isVital ? 'cannot be loaded' : 'is ignored'}`,
          },
        ]
      : [];
  });
  const unread = mergeAcrossHosts(unreadable, inventory.disk);
  return [...dropped, ...unread.map((report) => reportNotice(project, report, 'cannot be read'))];
}

export function configNotices(context: SetupContext): Notice[] {
  return configReports(context)
    .slice(0, 1)
    .map((report) => reportNotice(context.project, report, 'has a fault'));
}

function reportNotice(project: string, { severity, message, source, span }: Report, verdict: string): Notice {
  return {
    kind: 'file',
    severity,
    title: `${projectRelative(project, source.path)} ${verdict}`,
    message,
    location: source.text ? locate(source, span.start) : undefined,
  };
}

export function trustNotices(inventory: Inventory): Notice[] {
  const { setups, files, environment, disk } = inventory;
  const waits = (file: InventoryFile): boolean => {
    if (file.place.scope === 'user') return false;
    if (file.kind === 'settings' || file.hooks.length > 0) return file.hooks.length > 0;
    // A skill in a folder that hosts share does not show that anyone uses this one.
    const isUsed =
      readingsOf(file, inventory).length === 1 || disk.isFolder(join(environment.home, file.host.folder));
    return isUsed && awaitsTrust({ file }, inventory);
  };
  return [...setups]
    .filter(([host, { trusted }]) => !trusted && files.some((file) => file.host === host && waits(file)))
    .filter(([host]) => !isOnlyOthersHost(host, inventory))
    .map(([{ title }, { untilTrusted }]) => ({
      kind: 'trust',
      severity: 'warning',
      title: `${title} has not trusted this folder`,
      message: `Start ${title} here and accept its question about trust.${untilTrusted ? ` Until then, ${untilTrusted}.` : ''}`,
    }));
}

/** What Tackle's own hooks keep from the agent. */
export function installNotices(context: SetupContext, lock: Lock): Notice[] {
  return [
    packNotice(lock),
    hiddenTasksNotice(context, lock),
    runtimeNotice(context),
    nodeNotice(context),
    logNotice(context),
    ...failureNotices(context),
  ].filter((notice) => notice !== undefined);
}

function packNotice({ packs }: Lock): Notice | undefined {
  const unknown = packs.filter((pack) => !Object.hasOwn(PACKS, pack));
  if (unknown.length === 0) return undefined;
  const message = `The lock names ${unknown.join(', ')}. Update Tackle to manage those components.`;
  return {
    kind: 'file',
    severity: 'warning',
    title: 'This release does not know an installed pack',
    message,
  };
}

/** As when a pull has brought the team's install over a local one. */
function hiddenTasksNotice(context: SetupContext, { local }: Lock): Notice | undefined {
  if (local || !ignoresEverything(context)) return undefined;
  return {
    kind: 'file',
    severity: 'warning',
    title: 'Git does not see new tasks',
    message:
      'An earlier local install still hides them. An update ends that, and keeps your private files private.',
  };
}

export function tracingNotices(context: SetupContext): Notice[] {
  const state = tracingState(context);
  if (state === 'on' || state === 'off') return [];
  const advice = 'Switch Trace Hooks on again, or off.';
  return [
    state === 'broken'
      ? {
          kind: 'tracing',
          severity: 'error',
          title: 'The script of Trace Hooks is missing',
          message: `Every hook, shell command and MCP server fails without it. ${advice}`,
        }
      : {
          kind: 'tracing',
          severity: 'warning',
          title: 'Trace Hooks has stalled',
          message: `Its folder for logs is gone, or your own shell prefix has changed. ${advice}`,
        },
  ];
}

function runtimeNotice(context: SetupContext): Notice | undefined {
  const state = runtimeState(context);
  if (state === 'current') return undefined;
  const folder = runtimeFolder(context.environment);
  return state === 'missing'
    ? {
        kind: 'runtime',
        severity: 'error',
        title: "Tackle's runtime is missing",
        message: `Tackle's hooks do nothing without it. An update puts it in ${folder}.`,
      }
    : {
        kind: 'runtime',
        severity: 'warning',
        title: "Tackle's runtime is outdated or damaged",
        message: `An update replaces the one in ${folder}.`,
      };
}

function nodeNotice(context: SetupContext): Notice | undefined {
  const message = nodeAdvice(context);
  if (!message) return undefined;
  return nodeOnPath(context.environment, context.disk)
    ? { kind: 'node', severity: 'info', title: "Hooks run on the editor's own Node", message }
    : { kind: 'node', severity: 'error', title: 'node is not on PATH', message };
}

/** A hook that cannot write its log may not be able to write that down either. */
function logNotice({ project, disk }: SetupContext): Notice | undefined {
  const folder = ancestors(activityFolder(project)).find((path) => disk.stat(path)) ?? project;
  const isWritable = disk.isFolder(folder) && attempt(() => (accessSync(folder, constants.W_OK), true));
  const obstacles: [string, boolean][] = [
    [
      `${STATE_FOLDER} is behind a link, and Tackle writes its logs through none.`,
      attempt(() => isRedirected(project, activityFolder(project))) ?? true,
    ],
    [
      `${projectRelative(project, folder) || 'The project'} is not a folder that you can write to.`,
      !isWritable,
    ],
    ['The disk is full.', attempt(() => statfsSync(folder))?.bavail === 0],
  ];
  const message = obstacles.find(([, holds]) => holds)?.[0];
  return message === undefined
    ? undefined
    : { kind: 'log', severity: 'error', title: 'Activity cannot be recorded', message };
}

function failureNotices({ project, disk }: SetupContext): Notice[] {
  return listFailures(project, disk)
    .filter(({ timeMs }) => Date.now() - timeMs < FAILURE_SHOWN_MS)
    .map((failure) => ({
      kind: 'failure',
      severity: 'warning',
      title: `${failure.script} failed at ${new Date(failure.timeMs).toLocaleTimeString()}`,
      message: failure.cause,
      failure,
    }));
}
