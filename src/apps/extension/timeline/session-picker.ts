import * as vscode from 'vscode';
import { hostTitle } from '../../../hosts/registry';
import { count } from '../../../platform/text';
import { formatDuration, type Session } from '../../../sessions/activity/step';
import { formatCost } from '../../../sessions/steps/totals';
import { withoutIcons } from '../commands/ask';
import { reportingErrors } from '../notify';

interface Choice extends vscode.QuickPickItem {
  readonly id?: string;
}

const LATEST: Choice = { label: '$(pulse) Latest session', description: 'Goes on to each new session' };

/** The list of sessions to pick from. It opens at once, and titles and figures fill in as they are read. */
export class SessionPicker implements vscode.Disposable {
  private sessions: readonly Session[] = [];
  private list?: vscode.QuickPick<Choice>;

  show(shown: Session | undefined, pick: (id?: string) => void): void {
    this.dispose();
    const list = (this.list = vscode.window.createQuickPick<Choice>());
    list.placeholder = 'Search sessions by title, host, branch, date or id';
    list.matchOnDetail = list.keepScrollPosition = true;
    list.onDidAccept(() => {
      const [choice] = list.selectedItems;
      if (!choice) return;
      list.hide();
      void reportingErrors(() => pick(choice.id));
    });
    list.onDidHide(() => this.list === list && this.dispose());
    this.fill(list, shown?.id);
    list.show();
  }

  update(sessions: readonly Session[]): void {
    this.sessions = sessions;
    if (this.list) this.fill(this.list, this.list.activeItems[0]?.id);
  }

  dispose(): void {
    const { list } = this;
    this.list = undefined;
    list?.dispose();
  }

  private fill(list: vscode.QuickPick<Choice>, activeId: string | undefined): void {
    list.items = [LATEST, ...this.sessions.map(choiceOf)];
    list.activeItems = list.items.filter(({ id }) => id === activeId);
    list.busy = this.sessions.some(({ overview }) => !overview);
  }
}

function choiceOf({ id, host, session, place, lastActiveMs, overview }: Session): Choice {
  const line = (...parts: string[]): string => withoutIcons(parts.filter(Boolean).join(' · '));
  const when = new Date(lastActiveMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const figures = overview
    ? [formatDuration(overview.durationMs), count(overview.calls, 'call'), formatCost(overview.usage)]
    : [];
  return {
    id,
    label: line(overview?.title ?? `Session ${session.slice(0, 8)}`),
    detail: line(...figures, hostTitle(host), place, when, session.slice(0, 8)),
  };
}
