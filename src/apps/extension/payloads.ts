import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { fileOf, findItem, identityOf, snapshotOf } from '../../analysis/inventory/identity';
import type { HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { labelOf } from '../../analysis/simulation/hook';
import { samplePayload } from '../../analysis/simulation/payload';
import { inventoryAround } from '../../health/check/around';
import { triggerOf } from '../../health/rows/item-row';
import { writeAtomically } from '../../platform/write';
import type { Projects } from './projects';
import type { TrackedItem } from './tracked-item';

const STATE_KEY = 'payloads';

/** The hook that a payload is for. */
export interface PayloadOwner extends TrackedItem {
  readonly project: string;
}

/** The payloads of dry runs, as files that the user can edit. They are kept outside any project. */
export class Payloads implements vscode.Disposable {
  /** By the payload's path. */
  private readonly owners: Map<string, PayloadOwner>;
  private readonly registrations: vscode.Disposable;

  constructor(
    private readonly folder: string,
    private readonly state: vscode.Memento,
    private readonly projects: Projects,
  ) {
    this.owners = new Map(state.get<[string, PayloadOwner][]>(STATE_KEY));
    this.registrations = vscode.Disposable.from(
      vscode.languages.registerCodeLensProvider(
        { scheme: 'file', pattern: '**/*.payload.json' },
        { provideCodeLenses: ({ uri }) => this.lensesFor(uri.fsPath) },
      ),
      projects.onDidChange(() => this.followEdits()),
    );
  }

  ownerOf(path: string): PayloadOwner | undefined {
    return this.owners.get(path);
  }

  /** The file of this hook's payload, which need not exist yet. */
  pathFor(inventory: Inventory, item: HookItem): string {
    const { file, hook } = item;
    for (const [path, { project, identity, snapshot }] of this.owners) {
      if (project === inventory.project && findItem(inventory, identity, snapshot)?.hook === hook)
        return path;
    }
    const hash = createHash('sha256').update(
      JSON.stringify([inventory.project, file.source.path, triggerOf(hook), hook.command]),
    );
    const name = `${hook.event.key.replace(/\W/g, '').slice(0, 50)}.payload.json`;
    for (; ; hash.update('+')) {
      const path = join(this.folder, hash.copy().digest('hex').slice(0, 12), name);
      if (!this.owners.has(path)) return path;
    }
  }

  /** Shows a hook's payload: as the user left it, or else a new sample. */
  async open(path: string, inventory: Inventory, item: HookItem, reset = false): Promise<string> {
    if (!existsSync(path)) writeAtomically(path, samplePayload(inventory, item));
    this.assign(path, ownerFrom(inventory, item));
    const uri = vscode.Uri.file(path);
    const shown = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath);
    const editor = await vscode.window.showTextDocument(uri, {
      preview: false,
      viewColumn: shown?.viewColumn,
    });
    const { document } = editor;
    if (reset) {
      await editor.edit((edit) =>
        edit.replace(new vscode.Range(0, 0, document.lineCount, 0), samplePayload(inventory, item)),
      );
      await document.save();
    }
    return document.getText();
  }

  dispose(): void {
    this.registrations.dispose();
  }

  /** Save by save: seen all at once, a hook added and another removed would look like one that was edited. */
  private followEdits(): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      const owner = this.owners.get(uri.fsPath);
      const inventory = owner && inventoryAround(this.projects.contextAt(owner.project), owner.identity.file);
      const file = inventory && fileOf(inventory, owner.identity);
      // Half-typed text says nothing about what has become of the hook.
      if (!file || (file.kind === 'settings' ? file : file.frontmatter).problem) continue;
      const item = findItem(inventory, owner.identity, owner.snapshot);
      this.assign(
        uri.fsPath,
        item?.hook ? ownerFrom(inventory, item) : { ...owner, snapshot: snapshotOf(file) },
      );
    }
  }

  private assign(path: string, owner: PayloadOwner): void {
    this.owners.set(path, owner);
    void this.state.update(STATE_KEY, [...this.owners]);
  }

  private lensesFor(payload: string): vscode.CodeLens[] {
    const lens = (title: string, command: string, reset = false): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
        title,
        command,
        arguments: [{ payload, reset }],
      });
    return this.owners.has(payload)
      ? [
          lens('Run with this payload', 'tackle.runHook'),
          lens('Reset payload', 'tackle.runHook', true),
          lens('Save as Test', 'tackle.saveAsTest'),
        ]
      : [];
  }
}

function ownerFrom({ project }: Inventory, item: HookItem): PayloadOwner {
  return { project, name: labelOf(item), identity: identityOf(item), snapshot: snapshotOf(item.file) };
}
