import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { writeAtomically } from '../base/write';
import { samplePayload } from '../firing/payload';
import type { HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { triggerOf } from '../health/item-row';

/** The payloads of dry runs, as files that the user can edit. They are kept outside any project. */
export class Payloads implements vscode.Disposable {
  /** What the lenses on each open payload run. */
  private readonly targets = new Map<string, object>();
  private readonly lenses = vscode.languages.registerCodeLensProvider(
    { scheme: 'file', pattern: '**/*.payload.json' },
    { provideCodeLenses: ({ uri }) => this.lensesFor(uri.fsPath) },
  );

  constructor(private readonly folder: string) {}

  /** Shows this hook's payload: as the user left it, or else a new sample. */
  async open(
    inventory: Inventory,
    item: HookItem,
    target: object,
    reset = false,
  ): Promise<vscode.TextDocument> {
    const { file, hook } = item;
    const identity = createHash('sha256').update(
      JSON.stringify([inventory.project, file.source.path, triggerOf(hook), hook.command]),
    );
    const path = join(
      this.folder,
      identity.digest('hex').slice(0, 12),
      `${hook.event.key.replace(/\W/g, '').slice(0, 50)}.payload.json`,
    );
    if (!existsSync(path)) writeAtomically(path, samplePayload(inventory, item));
    this.targets.set(path, target);
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(path), { preview: false });
    const { document } = editor;
    if (reset)
      await editor.edit((edit) =>
        edit.replace(new vscode.Range(0, 0, document.lineCount, 0), samplePayload(inventory, item)),
      );
    await document.save();
    return document;
  }

  dispose(): void {
    this.lenses.dispose();
  }

  private lensesFor(path: string): vscode.CodeLens[] {
    const target = this.targets.get(path);
    const lens = (title: string, reset: boolean): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
        title,
        command: 'tackle.runHook',
        arguments: [{ ...target, reset }],
      });
    return target ? [lens('Run with this payload', false), lens('Reset payload', true)] : [];
  }
}
