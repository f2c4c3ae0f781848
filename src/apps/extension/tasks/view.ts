import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Board } from '../../../packs/tasks/board';
import { Claims } from '../../../packs/tasks/claims';
import { describeOwner, describeStatus } from '../../../packs/tasks/describe';
import { taskPath } from '../../../packs/tasks/read';
import {
  STATUSES,
  formatStatus,
  type BadFile,
  type TaskStatus,
  type Task,
  type TaskType,
} from '../../../packs/tasks/task';
import { UNFOCUSED_INTERVAL_MS } from '../../../platform/poller';
import { oneLine } from '../../../platform/text';
import type { Clicks } from '../clicks';
import { SEVERITY_ICONS } from '../health/looks';
import type { Project, Projects } from '../projects';
import { followSaves } from './saves';

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

const LOOKS: Record<TaskStatus, { heading: string; icon: vscode.ThemeIcon }> = {
  in_progress: {
    heading: 'In progress',
    icon: new vscode.ThemeIcon('play-circle', new vscode.ThemeColor('charts.blue')),
  },
  pending: { heading: 'Pending', icon: new vscode.ThemeIcon('circle-large-outline') },
  blocked: {
    heading: 'Blocked',
    icon: new vscode.ThemeIcon('debug-pause', new vscode.ThemeColor('list.warningForeground')),
  },
  done: { heading: 'Done', icon: new vscode.ThemeIcon('pass', new vscode.ThemeColor('testing.iconPassed')) },
};

/** These keep their shape, and take the colour of their status. */
const PARENT_ICONS: Partial<Record<TaskType, string>> = { epic: 'milestone', story: 'book' };
const OWNERS_INTERVAL_MS = 2000;

/** Who has each task that is claimed, by its id. */
type Owners = ReadonlyMap<string, { readonly words: string; readonly isAtWork: boolean }>;

export interface TaskNode {
  readonly item: vscode.TreeItem;
  readonly project: string;
  readonly task?: Task;
  /** Made when they are shown, as there may be thousands. */
  readonly children?: () => TaskNode[];
}

/** The tasks by status, the most urgent first. A story or an epic also opens to its own. */
export class TaskTree implements vscode.TreeDataProvider<TaskNode> {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly changed = new vscode.EventEmitter<void>();
  private shown?: unknown;

  constructor(
    private readonly projects: Projects,
    clicks: Clicks,
  ) {
    this.onDidChangeTreeData = clicks.delay(this.changed.event);
    projects.onDidChange(() => this.refresh());
  }

  /** Only if something has changed: a click on a row that is being drawn again loses its task. */
  refresh(): void {
    if (!isDeepStrictEqual(this.shown, (this.shown = this.projects.all.map(contentOf)))) this.changed.fire();
  }

  getTreeItem({ item }: TaskNode): vscode.TreeItem {
    return item;
  }

  getChildren(node?: TaskNode): TaskNode[] {
    if (node) return node.children?.() ?? [];
    const { all } = this.projects;
    this.shown = all.map(contentOf);
    const withTasks = all.filter(({ board }) => board.tasks.length + board.badFiles.length > 0);
    return all.length > 1 ? withTasks.map(folderNode) : withTasks.flatMap(projectNodes);
  }
}

/** While it is in view, it keeps up with an agent that works in another window. */
export function showTasks(tree: TaskTree, projects: Projects): vscode.Disposable {
  const view = vscode.window.createTreeView('tackle.tasks', { treeDataProvider: tree });
  return vscode.Disposable.from(
    projects.poller.subscribe(
      () => projects.refresh(),
      (isFocused) => (view.visible && !isFocused ? UNFOCUSED_INTERVAL_MS : Infinity),
    ),
    // A claim comes and goes with no task's file changing: in another worktree, or when its host dies.
    projects.poller.subscribe(
      () => tree.refresh(),
      () => (view.visible ? OWNERS_INTERVAL_MS : Infinity),
    ),
    followSaves(projects),
    view.onDidChangeVisibility(() => projects.poller.reschedule()),
    view,
  );
}

/** The commands that fit a task as it stands. */
export function actionsOn(task: Task, board: Board): string[] {
  const status = board.statusOf(task);
  const isOpenWork = status !== 'done' && board.childrenOf(task).length === 0;
  const actions = {
    startTask: status !== 'in_progress' && board.childrenOf(task).length === 0,
    takeOverTask: status === 'in_progress' && isOpenWork,
    addChildTask: task.type === 'story' || task.type === 'epic',
    deleteTask: board.childrenOf(task).length === 0,
    finishTask: isOpenWork,
    blockTask: status !== 'done',
    // One that only waits with its story has nothing of its own to be freed of.
    unblockTask: status === 'blocked' && (task.status === 'blocked' || board.awaitedIdsOf(task).length > 0),
    failTask: status === 'in_progress' && isOpenWork,
    updateTask: true,
    showTask: true,
  };
  return Object.entries(actions).flatMap(([action, fits]) => (fits ? action : []));
}

function folderNode(project: Project): TaskNode {
  const item = new vscode.TreeItem(project.name, Expanded);
  item.id = project.context.project;
  item.iconPath = new vscode.ThemeIcon('root-folder');
  return { item, project: project.context.project, children: () => projectNodes(project) };
}

function contentOf(project: Project): unknown {
  const { name, context, board } = project;
  return [name, context.project, board.tasks, board.badFiles, ownersOf(project)];
}

function ownersOf({ board, context }: Project): Owners {
  const claims = new Claims(context.project);
  return new Map(
    board.tasks.flatMap((task) => {
      const words = describeOwner(task, claims, 'you');
      return words
        ? [[task.id, { words, isAtWork: claims.holderOf(task)?.status === 'in_progress' }] as const]
        : [];
    }),
  );
}

/** A task that is at work in another worktree is still pending in this one's file. */
function shownStatus(task: Task, board: Board, owners: Owners): TaskStatus {
  return owners.get(task.id)?.isAtWork ? 'in_progress' : board.statusOf(task);
}

function projectNodes(from: Project): TaskNode[] {
  const [{ board }, { project }, owners] = [from, from.context, ownersOf(from)];
  const sorted = board.sorted();
  const groups = STATUSES.flatMap((status) => {
    const tasks = sorted.filter((task) => shownStatus(task, board, owners) === status);
    const item = new vscode.TreeItem(LOOKS[status].heading, status === 'done' ? Collapsed : Expanded);
    const id = (item.id = `${project}\0${status}`);
    item.description = String(tasks.length);
    return tasks.length > 0
      ? { item, project, children: () => tasks.map((task) => taskNode(project, id, task, board, owners)) }
      : [];
  });
  return [...board.badFiles.map((file) => badFileNode(project, file)), ...groups];
}

/** A task shows under its status and under its parents, so its id holds that of the line `above`. */
function taskNode(project: string, above: string, task: Task, board: Board, owners: Owners): TaskNode {
  const [status, children] = [shownStatus(task, board, owners), board.childrenOf(task)];
  const standing = [
    owners.get(task.id)?.words ?? [],
    describeStatus(task, board, ({ title }) => title),
  ].flat();
  const facts = [task.id, task.priority, task.type, ...standing];
  const [shape, { icon }] = [PARENT_ICONS[task.type], LOOKS[status]];
  const unusual = [
    task.priority !== 'medium' && task.priority,
    !shape && task.type !== 'feature' && task.type,
  ];
  const item = opening(
    new vscode.TreeItem(task.title, children.length > 0 ? Collapsed : None),
    taskPath(project, task),
  );
  const id = (item.id = `${above}\0${task.id}`);
  item.description = [...standing, ...unusual].filter(Boolean).join(' · ');
  item.tooltip = `${task.title}\n${[formatStatus(status), ...facts].join(' · ')}`;
  item.accessibilityInformation = { label: [task.title, formatStatus(status), ...facts].join(', ') };
  item.iconPath = shape ? new vscode.ThemeIcon(shape, icon.color) : icon;
  item.contextValue = actionsOn(task, board).join(' ');
  return {
    item,
    project,
    task,
    children: () => children.map((child) => taskNode(project, id, child, board, owners)),
  };
}

function badFileNode(project: string, file: BadFile): TaskNode {
  const item = opening(new vscode.TreeItem(oneLine(file.name)), taskPath(project, file));
  item.id = taskPath(project, file);
  item.description = oneLine(file.message);
  item.iconPath = SEVERITY_ICONS.error;
  return { item, project };
}

function opening(item: vscode.TreeItem, path: string): vscode.TreeItem {
  return Object.assign(item, {
    command: { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(path)] },
  });
}
