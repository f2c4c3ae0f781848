import {
  CodeActionKind,
  type Connection,
  TextDocumentSyncKind,
  type InitializeResult,
} from 'vscode-languageserver';
import { asFields } from '../../platform/unknown';
import type { DiskWatcher } from '../../platform/watch';
import { APPLY_ON_DISK, applyOnDisk, codeActionsAt } from './code-actions';
import { codeLensesOf, scriptLensesOf } from './code-lenses';
import { completionsAt, hoverAt } from './completion';
import { configCompletions, configHover } from './config-completion';
import { definitionAt } from './definition';
import { publishDiagnostics } from './diagnostics';
import { scriptCompletions } from './script-completion';
import { Workspace } from './workspace';

const SCRIPT_TRIGGERS = ['.', "'"];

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
        completionProvider: { triggerCharacters: ['"', '|', '$', ...SCRIPT_TRIGGERS] },
        hoverProvider: true,
        definitionProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        codeLensProvider: {},
        executeCommandProvider: { commands: [APPLY_ON_DISK] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });

  connection.onCompletion((params) => {
    const { textDocument, position, context } = params;
    const inScript = workspace.withScript(textDocument, (script) => scriptCompletions(script, position));
    if (inScript ?? SCRIPT_TRIGGERS.includes(context?.triggerCharacter ?? '')) return inScript;
    return (
      configCompletions(workspace, params) ??
      workspace.with(textDocument, (open) => completionsAt(open, position))
    );
  });
  connection.onHover(
    (params) =>
      configHover(workspace, params) ??
      workspace.with(params.textDocument, (open) => hoverAt(open, params.position)),
  );
  connection.onDefinition(({ textDocument, position }) =>
    workspace.with(textDocument, (open) => definitionAt(open, position)),
  );
  connection.onCodeAction(
    ({ textDocument, range }) =>
      workspace.with(textDocument, (open) => codeActionsAt(open, range, isRestricted)) ??
      workspace.withScript(textDocument, (script) => codeActionsAt(script, range, isRestricted)),
  );
  connection.onCodeLens(
    ({ textDocument }) =>
      workspace.with(textDocument, (open) => codeLensesOf(open, hasTackleCommands)) ??
      workspace.withScript(textDocument, (script) => scriptLensesOf(script, hasTackleCommands)),
  );
  connection.onExecuteCommand(({ arguments: args }) => applyOnDisk(workspace, args));
  connection.onNotification('tackle/didGrantTrust', () => void (isRestricted = false));

  publishDiagnostics(connection, workspace);
  connection.listen();
}
