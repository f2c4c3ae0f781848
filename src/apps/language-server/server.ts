import {
  CodeActionKind,
  type Connection,
  TextDocumentSyncKind,
  type InitializeResult,
} from 'vscode-languageserver';
import { asFields } from '../../platform/unknown';
import type { DiskWatcher } from '../../platform/watch';
import { APPLY_ON_DISK, applyOnDisk, codeActionsAt } from './code-actions';
import { codeLensesOf } from './code-lenses';
import { completionsAt, hoverAt } from './completion';
import { configCompletions, configHover } from './config-completion';
import { definitionAt } from './definition';
import { publishDiagnostics } from './diagnostics';
import { Workspace } from './workspace';

/** Serves an editor over `connection`: from a process of its own, or from within the extension. */
export function serve(connection: Connection, watcher: DiskWatcher, packageRoot: string): void {
  const workspace = new Workspace(connection, watcher, packageRoot);
  let hasTackleCommands = false;
  /** Set while the editor does not trust the workspace. */
  let isRestricted = false;

  connection.onInitialize((params): InitializeResult => {
    workspace.start(params);
    const options = asFields(params.initializationOptions);
    hasTackleCommands = options.hasTackleCommands === true;
    isRestricted = options.isRestricted === true;
    if (params.capabilities.workspace?.codeLens?.refreshSupport) {
      workspace.onDidSettle(() => void connection.sendRequest('workspace/codeLens/refresh'));
    }
    return {
      serverInfo: { name: 'Tackle' },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        completionProvider: { triggerCharacters: ['"', '|', '$'] },
        hoverProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        codeLensProvider: {},
        executeCommandProvider: { commands: [APPLY_ON_DISK] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });

  connection.onCompletion(
    (params) =>
      configCompletions(workspace, params) ??
      workspace.with(params.textDocument, (open) => completionsAt(open, params.position)),
  );
  connection.onHover(
    (params) =>
      configHover(workspace, params) ??
      workspace.with(params.textDocument, (open) => hoverAt(open, params.position)),
  );
  connection.onDefinition(({ textDocument, position }) =>
    workspace.with(textDocument, (open) => definitionAt(open, position)),
  );
  connection.onCodeAction(({ textDocument, range }) =>
    workspace.with(textDocument, (open) => codeActionsAt(open, range, isRestricted)),
  );
  connection.onCodeLens(({ textDocument }) =>
    workspace.with(textDocument, (open) => codeLensesOf(open, hasTackleCommands)),
  );
  connection.onExecuteCommand(({ arguments: args }) => applyOnDisk(workspace, args));
  connection.onNotification('tackle/didGrantTrust', () => void (isRestricted = false));

  publishDiagnostics(connection, workspace);
  connection.listen();
}
