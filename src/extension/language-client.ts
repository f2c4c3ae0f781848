import * as vscode from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { reportingErrors } from './notify';

// By pattern, since VS Code gives some of these files languages of their own.
const PATTERNS = [
  '**/{SKILL,Skill,skill}.md',
  '**/{agents,commands,skills}/**/*.md',
  '**/settings{,.local}.json',
  '**/*hooks*.json',
  '**/hooks/*.json',
  '**/.claude-plugin/plugin.json',
  '**/.codex/config.toml',
  '**/.codex/agents/**/*.toml',
  '**/.tackle/hooks.yaml',
  '**/.tackle/tasks/*.md',
];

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
        initializationOptions: { hasTackleCommands: true },
      },
    );
    await client.start();
  }
  return new vscode.Disposable(() => {
    clearTimeout(timer);
    return client?.dispose();
  });
}
