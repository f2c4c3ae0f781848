import { join } from 'node:path';
import * as vscode from 'vscode';
import { readTestFiles, type TestFile } from '../../../analysis/hook-tests/cases';
import { TESTS_FOLDER } from '../../../platform/layout';
import { projectRelative } from '../../../platform/paths';
import { oneLine } from '../../../platform/text';
import { reportingErrors } from '../notify';
import type { Projects } from '../projects';
import { requireTrust } from '../run-plan';
import { saveAll } from '../unsaved';
import { rangeOf, runCases, type ListedCase } from './run-cases';

/** Shows the cases of each project in the editor's Test Explorer. */
export class HookTests implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController('tackle.hookTests', 'Hook tests');
  /** By the id of the item. */
  private cases = new Map<string, ListedCase>();
  private files: readonly TestFile[] = [];
  private readonly listeners: vscode.Disposable;

  constructor(private readonly projects: Projects) {
    this.controller.createRunProfile(
      'Run',
      vscode.TestRunProfileKind.Run,
      (request, token) => reportingErrors(() => this.start(request, token)),
      true,
      undefined,
      true,
    );
    this.listeners = vscode.Disposable.from(
      projects.onDidChange(() => this.list()),
      projects.watcher.onDidChange(() => this.list()),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.controller.dispose();
  }

  private list(): void {
    const found = this.projects.all.flatMap(({ name, context }) =>
      readTestFiles(context.disk, join(context.project, TESTS_FOLDER)).map((file) => ({
        name,
        context,
        file,
      })),
    );
    if (found.length === this.files.length && found.every(({ file }, index) => file === this.files[index]))
      return;
    this.files = found.map(({ file }) => file);
    this.cases = new Map();
    const items = found.map(({ name, context, file }) => {
      const uri = vscode.Uri.file(file.path);
      const parent = this.controller.createTestItem(
        file.path,
        label(projectRelative(join(context.project, TESTS_FOLDER), file.path)),
        uri,
      );
      parent.description = this.projects.all.length > 1 ? name : undefined;
      parent.error = file.faults[0]?.message;
      for (const test of file.cases) {
        // By name, so that a case keeps its last result when it moves.
        let id = `${file.path}#${oneLine(test.name)}`;
        while (this.cases.has(id)) id += '+';
        const item = this.controller.createTestItem(id, label(test.name), uri);
        item.range = rangeOf(test);
        parent.children.add(item);
        this.cases.set(id, { item, test, context });
      }
      return parent;
    });
    this.controller.items.replace(items);
  }

  private async start(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    requireTrust();
    if (request.continuous) {
      this.rerunOnChange(request, token);
      return;
    }
    await saveAll();
    this.projects.refresh();
    await this.run(request, token);
  }

  /** The watcher knows each settings file, script and test file. Changes during a run lead to one more. */
  private rerunOnChange(request: vscode.TestRunRequest, token: vscode.CancellationToken): void {
    let [queue, isWaiting] = [Promise.resolve(), false];
    const listener = this.projects.watcher.onDidChange(() => {
      if (isWaiting) return;
      isWaiting = true;
      queue = queue.then(() => {
        isWaiting = false;
        return reportingErrors(() => token.isCancellationRequested || this.run(request, token));
      });
    });
    token.onCancellationRequested(() => listener.dispose());
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const isAmong = (items: readonly vscode.TestItem[], { id, parent }: vscode.TestItem): boolean =>
      items.some((each) => each.id === id || each.id === parent?.id);
    const { include, exclude = [] } = request;
    const chosen = [...this.cases.values()].filter(
      ({ item }) => (!include || isAmong(include, item)) && !isAmong(exclude, item),
    );
    const run = this.controller.createTestRun(request);
    const stopper = new AbortController();
    const listeners = [token, run.token].map((each) => each.onCancellationRequested(() => stopper.abort()));
    try {
      await runCases(run, chosen, stopper.signal);
    } catch (error) {
      if (!stopper.signal.aborted) throw error;
    } finally {
      run.end();
      vscode.Disposable.from(...listeners).dispose();
    }
  }
}

/** The editor would draw `$(name)` as an icon, and a shell command may hold just that. */
function label(text: string): string {
  return oneLine(text).replaceAll('$(', '$\u200b(');
}
