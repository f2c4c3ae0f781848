import { PassThrough } from 'node:stream';
import * as vscode from 'vscode';
import {
  createProtocolConnection,
  LanguageClient,
  type Middleware,
  type StreamInfo,
} from 'vscode-languageclient/node';
import { createConnection } from 'vscode-languageserver';
import { HOSTS } from '../../hosts';
import { serve } from '../language-server/server';
import { reportingErrors } from './notify';
import type { Projects } from './projects';
import { requireTrust } from './run-plan';
import { addingUses, followUses } from './skill-uses';
import { saveFiles } from './unsaved';

// By pattern, since VS Code gives some of these files languages of their own.
const PATTERNS = [
  '**/{SKILL,Skill,skill}.md',
  '**/skills/**/*.md',
  ...Object.values(HOSTS).flatMap(({ documents }) => documents),
  '**/.tackle/hooks.yaml',
  '**/.tackle/tests/**/*.{yaml,yml}',
  '**/.tackle/tasks/*.md',
];

const START_DELAY_MS = 250;

/** The server passes over the scripts that no hook runs. */
const SCRIPT_LANGUAGES = ['shellscript', 'python', 'javascript', 'typescript'];

/** The server writes only on a command, and only to files that are saved. */
const GUARDS: Middleware = {
  executeCommand: (command, args, next) =>
    reportingErrors(async () => {
      requireTrust();
      const [{ paths }] = args as [{ paths: string[] }];
      await saveFiles(paths);
      await next(command, args);
    }),
};

/** A server watches its editor's process, and ends its own. This one has neither. */
const NO_WATCHDOG = { shutdownReceived: false, initialize: () => undefined, exit: () => undefined };

/** The server runs in this process, so that it and the trees read, parse and watch each file once. */
function startServer({ watcher, packageRoot }: Projects): StreamInfo {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const connection = createConnection(
    (logger) => createProtocolConnection(input, output, logger),
    NO_WATCHDOG,
  );
  serve(connection, watcher, packageRoot);
  return { writer: input, reader: output };
}

export function startLanguageClient(projects: Projects): vscode.Disposable {
  let client: LanguageClient | undefined;
  // Loading the client takes longer than all the rest of activation. The first scan goes before it, and the tree is drawn.
  let timer = setTimeout(() => {
    timer = setTimeout(() => void reportingErrors(start), START_DELAY_MS);
  });

  async function start(): Promise<void> {
    client = new LanguageClient('tackle', 'Tackle', () => Promise.resolve(startServer(projects)), {
      documentSelector: [
        ...PATTERNS.map((pattern) => ({ scheme: 'file', pattern })),
        ...SCRIPT_LANGUAGES.map((language) => ({ scheme: 'file', language })),
      ],
      initializationOptions: () => ({ hasTackleCommands: true, isRestricted: !vscode.workspace.isTrusted }),
      middleware: { ...GUARDS, ...addingUses(projects) },
    });
    await client.start();
  }
  const trustListener = vscode.workspace.onDidGrantWorkspaceTrust(() =>
    reportingErrors(() => client?.sendNotification('tackle/didGrantTrust')),
  );
  const usesListener = followUses(projects, () => client);
  return new vscode.Disposable(() => {
    usesListener.dispose();
    clearTimeout(timer);
    trustListener.dispose();
    return client?.dispose();
  });
}
