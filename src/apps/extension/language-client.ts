import * as vscode from 'vscode';
import { LanguageClient, TransportKind, type Middleware } from 'vscode-languageclient/node';
import { HOSTS } from '../../hosts';
import { reportingErrors } from './notify';
import { requireTrust } from './run-plan';
import { saveFiles } from './unsaved';

// By pattern, since VS Code gives some of these files languages of their own.
const PATTERNS = [
  '**/{SKILL,Skill,skill}.md',
  '**/skills/**/*.md',
  ...Object.values(HOSTS).flatMap(({ documents }) => documents),
  '**/.tackle/hooks.yaml',
  '**/.tackle/tasks/*.md',
];

/** The server writes only on a command, and cannot see a script's unsaved text. */
const GUARDS: Middleware = {
  executeCommand: (command, args, next) =>
    reportingErrors(async () => {
      requireTrust();
      const [{ paths }] = args as [{ paths: string[] }];
      await saveFiles(paths);
      await next(command, args);
    }),
};

export function startLanguageClient(extensionUri: vscode.Uri): vscode.Disposable {
  let client: LanguageClient | undefined;
  // Loading the client takes longer than all the rest of activation, which need not wait for it.
  const timer = setTimeout(() => void reportingErrors(start));

  async function start(): Promise<void> {
    const server = {
      module: vscode.Uri.joinPath(extensionUri, 'dist/server.cjs').fsPath,
      transport: TransportKind.ipc,
    };
    client = new LanguageClient(
      'tackle',
      'Tackle',
      { run: server, debug: { ...server, options: { execArgv: ['--inspect=127.0.0.1:6009'] } } },
      {
        documentSelector: PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
        initializationOptions: () => ({ hasTackleCommands: true, isRestricted: !vscode.workspace.isTrusted }),
        middleware: GUARDS,
      },
    );
    await client.start();
  }
  const trustListener = vscode.workspace.onDidGrantWorkspaceTrust(() =>
    reportingErrors(() => client?.sendNotification('tackle/didGrantTrust')),
  );
  return new vscode.Disposable(() => {
    clearTimeout(timer);
    trustListener.dispose();
    return client?.dispose();
  });
}
