import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type * as Library from './language-library';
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
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is not part of this bundle.
    const { LanguageClient, TransportKind } = require('./language-library.cjs') as typeof Library;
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
